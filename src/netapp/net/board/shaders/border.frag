// The board's outline, over the tiles that have a side on it. Their polygons are grown to hold it.

uniform float border;  // its thickness
uniform float inset;   // how far it covers the tiles' own edges, which are jagged where they slant

void main(void) {
    vec3 side = nearest_side();
    float last = exp2(floor(shape.x - 0.5)), next = side.z * (side.y > 0.0 ? 2.0 : 0.5);
    next = next < 0.75 ? floor(last + 0.5) : next > 1.5 * last ? 1.0 : next;
    vec4 outer = have(bytes(0.0).zzzz, vec4(side.z, next, 1.0, 1.0));
    // It is round where two outer sides meet, and the tile's corner beyond it is painted out.
    float outline = polygon(side.xy, shape.y, outer.y * min(0.25 * shape.y, 8.0 * hair));
    float line = inside(outline - border), on_tile = step(side.x, shape.y + 0.1 * pixel);
    float cover = outer.x * inside(-outline - inset) * max(line, on_tile);
    gl_FragColor = framed(mix(rim, backdrop, on_tile * (1.0 - line)), cover);
}
