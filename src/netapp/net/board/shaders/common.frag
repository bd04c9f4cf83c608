// Goes before each of the other fragment shaders. Nothing in them needs floats of over 16 bits.
// Lengths are in tiles. A shape is a distance, which is negative inside it.
#ifdef GL_ES
precision mediump float;
precision mediump sampler2D;
#endif

varying vec2 offset;
varying vec2 corner;
varying vec4 axes;
varying vec2 address;
varying vec3 shape;
varying vec4 wedge;
varying vec4 margins;

uniform sampler2D texture0;    // four texels a tile, as scene.py lays them out
uniform float texel;           // the width of one
uniform float pixel;
uniform float hair;            // the thinnest line
uniform float stroke;          // an unlit cable's rim
uniform float gap;             // half of that between two cards
uniform float night;           // 0 in play, and 1 once the cards of a won board have faded
uniform vec3 backdrop, tray, ground, ink, alarm, hint, settled, what_if;

float inside(float distance) {
    return clamp(0.5 - distance / pixel, 0.0, 1.0);
}

float box(vec2 p, vec2 reach, float radius) {
    vec2 q = abs(p) - reach + radius;
    return length(max(q, 0.0)) + min(max(q.x, q.y), 0.0) - radius;
}

// The tile's polygon, with that apothem and round corners. `side.x` points at its nearest side.
float polygon(vec2 side, float apothem, float radius) {
    vec2 q = abs(side.xy) - (apothem - radius) * vec2(1.0, wedge.w);
    return (q.y > 0.0 ? length(q) : q.x) - radius;
}

float corner_radius() {
    return 0.2 * shape.y;
}

// Paint has its colour multiplied by its cover.
vec4 over(vec4 paint, vec3 colour, float cover) {
    return mix(paint, vec4(colour, 1.0), cover);
}

float stripes(float along, float count) {
    return abs(fract(along * count) - 0.5) / count;
}

// Of what is drawn in the middle of a tile; 1 on a square.
float icon_size() {
    return min(2.0 * shape.y, 1.15);
}

vec4 bytes(float number) {
    return floor(texture2D(texture0, address + vec2(number * texel, 0.0)) * 255.0 + 0.5);
}

// For each byte, whether it has that bit.
vec4 have(vec4 numbers, vec4 bit) {
    return step(0.5, fract((numbers + 0.5) * 0.5 / bit));
}

// The way to the next side, anticlockwise.
vec2 onwards(vec2 way) {
    return way * wedge.y + vec2(-way.y, way.x) * wedge.z;
}

// This point with x towards its nearest side, and that side's bit.
vec3 nearest_side() {
    vec3 nearest = vec3(-1.0, 0.0, 1.0), side = vec3(corner, 1.0);
    for (int k = 0; k < 8; k++) {
        if (side.x > nearest.x) nearest = side;
        side = vec3(onwards(side.yx).yx, 2.0 * side.z);
        if (float(k) > shape.x - 1.5) break;
    }
    return nearest;
}

// Cut to the frame, and fading towards it. Cards overlap the tray, so they fade by their colour.
vec4 framed(vec4 paint) {
    vec2 nearest = min(margins.xy, margins.zw), fades = smoothstep(0.0, 1.0, nearest);
    float shown = fades.x * fades.y;
    float cover = paint.a * step(0.0, min(nearest.x, nearest.y)) * mix(1.0, shown, night);
    return vec4(mix(backdrop, paint.rgb / max(paint.a, 0.002), max(shown, night)), cover);
}
