// Places each tile's polygon. Lengths on the board stay here, where floats have 24 bits or more:
// what goes on to the fragment shaders is measured from the tile's own centre, and needs only 11.

attribute vec2 vCentre;   // of the tile, from the mesh's origin; y is downwards
attribute vec2 vCorner;   // from the centre, on a regular polygon whose side 0 faces right; y is up
attribute vec4 vAxes;     // where that polygon's x and y point on the board
attribute vec2 vAddress;  // of the tile's first texel
attribute vec3 vShape;    // the number of sides, the apothem, and how far it lies in shade

uniform mat4 modelview_mat;
uniform mat4 projection_mat;
uniform vec2 origin;      // of the mesh, in pixels
uniform vec4 frame;       // left, bottom, right and top, in pixels
uniform float scale;      // pixels a tile
uniform float fade;       // pixels over which the board fades at the frame
uniform float spread;     // how far the polygon is grown, in tiles

varying vec2 offset;
varying vec2 corner;
varying vec4 axes;
varying vec2 address;
varying vec3 shape;
varying vec4 wedge;       // the angle of one side, its cosine and sine, and the tangent of its half
varying vec4 margins;     // the way to each side of the frame, in fades

void main(void) {
    vec2 flip = vec2(scale, -scale);
    vec2 centre = origin + vCentre * flip;
    // A tile that is far out of the frame shrinks to nothing, and costs no pixels.
    vec2 beyond = max(frame.xy - centre, centre - frame.zw);
    float growth = (1.0 + spread / vShape.y) * step(max(beyond.x, beyond.y), 1.5 * scale);
    float angle = 6.2831853 / vShape.x;
    corner = vCorner * growth;
    offset = vAxes.xy * corner.x + vAxes.zw * corner.y;
    axes = vAxes;
    address = vAddress;
    shape = vShape;
    wedge = vec4(angle, cos(angle), sin(angle), tan(0.5 * angle));
    vec2 at = centre + offset * flip;
    margins = vec4(at - frame.xy, frame.zw - at) / fade;
    gl_Position = projection_mat * modelview_mat * vec4(at, 0.0, 1.0);
}
