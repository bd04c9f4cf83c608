$HEADER$
// Draws a whole board on one rectangle, so a pan or a zoom costs the same at any size of board.
// Lengths are in tiles, with y downwards. A shape is a distance, which is negative inside it.
// texture0 holds two texels a tile, as scene.py lays them out.

uniform vec2 board;     // width and height
uniform vec2 texel;     // the size of one in texture0
uniform vec4 window;    // the middle of what shows, and half its size
uniform vec2 cursor;
uniform float wraps;
uniform float pixel;    // the size of one
uniform float hair;     // the thinnest line
uniform float border;
uniform float cable;    // half its thickness
uniform float stroke;   // the outline of what is hollow
uniform vec3 backdrop, rim, card, ink, soft, lines, hatch, server, hint, glow;

float inside(float shape) {
    return clamp(0.5 - shape / pixel, 0.0, 1.0);
}

float box(vec2 p, vec2 reach, float radius) {
    vec2 q = abs(p) - reach + radius;
    return length(max(q, 0.0)) + min(max(q.x, q.y), 0.0) - radius;
}

float saltire(vec2 p, float reach) {
    p = abs(p);
    return length(p - min(p.x + p.y, 2.0 * reach) * 0.5);
}

float stripes(float along, float count) {
    return abs(fract(along * count) - 0.5) / count * 0.7071;
}

// For sides, the bits are east, north, west and south.
vec4 bits(float number) {
    return mod(floor((number + 0.5) / vec4(1.0, 2.0, 4.0, 8.0)), 2.0);
}

// Whether the side that p is nearest to is one of these.
float facing(vec2 p, vec4 sides) {
    return abs(p.x) > abs(p.y) ? (p.x > 0.0 ? sides.x : sides.z) : (p.y > 0.0 ? sides.w : sides.y);
}

// The distance to lines from the middle of a tile to these sides.
float spokes(vec2 p, vec4 sides) {
    vec2 past = p - clamp(p, -sides.zy, sides.xw);
    return min(length(vec2(past.x, p.y)), length(vec2(p.x, past.y)));
}

// The same for a corner's rounded line, which leans towards its two sides.
float bend(vec2 p, vec2 lean) {
    vec2 q = 0.2 - p * lean;
    return abs(length(max(q, 0.0)) + min(max(q.x, q.y), 0.0) - 0.2);
}

// A shape that is hollow, or filled as far as it is lit. On tiny tiles hollow is just pale.
vec3 piece(vec3 under, float shape, vec3 pen, float lit) {
    float tiny = step(0.07, pixel);
    vec3 outline = mix(mix(pen, card, 0.14 + 0.5 * tiny), pen, lit);
    vec3 filling = mix(mix(card, outline, tiny), pen, lit);
    return mix(under, mix(outline, filling, inside(shape + stroke)), inside(shape));
}

vec3 computer(vec3 colour, vec2 p, vec3 pen, float lit, vec3 light) {
    colour = piece(colour, box(p, vec2(0.295, 0.25), 0.085), pen, lit);
    float screen = box(p, vec2(0.19, 0.145), 0.035);
    return mix(colour, mix(mix(card, hatch, 0.6), light, lit), inside(screen));
}

vec3 rack(vec3 colour, vec2 p) {
    float body = box(p, vec2(0.285, 0.325), 0.085);
    colour = mix(colour, mix(ink, server, inside(body + stroke)), inside(body));
    vec2 shelf = vec2(p.x, p.y - 0.16 * clamp(floor(p.y / 0.16 + 0.5), -1.0, 1.0));
    float slot = box(shelf + vec2(0.055, 0.0), vec2(0.115, 0.024), 0.024);
    float lamp = length(shelf - vec2(0.14, 0.0)) - 0.035;
    return mix(colour, vec3(1.0, 0.98, 0.94), inside(min(slot, lamp)));
}

vec3 ground(vec2 p, vec4 state, vec4 marked, float shine) {
    vec3 colour = mix(card, hint, 0.17 * max(marked.x, marked.y));
    colour = mix(colour, server, 0.15 * max(state.y, marked.z));
    colour = mix(colour, glow, 0.3 * shine);
    float fine = 1.0 - smoothstep(0.05, 0.12, pixel);
    float hatching = inside(stripes(p.x + p.y, 5.0) - 0.55 * max(hair, 0.02));
    float locked = state.x * mix(0.5, 0.2 + 0.8 * hatching, fine);
    colour = mix(colour, mix(hatch, soft, 0.12), locked);
    return mix(colour, lines, inside(min(p.x, p.y) + 0.5 - hair) * (0.25 + 0.6 * fine));
}

vec3 tile(vec2 cell, vec2 p) {
    vec2 address = vec2(2.0 * cell.x + 0.5, cell.y + 0.5) * texel;
    vec4 fractions = texture2D(texture0, address);  // a phone samples at low precision
    vec3 bytes = floor(fractions.rgb * 255.0 + 0.5);
    vec4 motion = texture2D(texture0, address + vec2(texel.x, 0.0));
    vec3 high = floor((bytes + 0.5) / 16.0);
    vec4 arms = bits(bytes.r);
    vec4 state = bits(bytes.b);  // locked, island, server, ghost
    vec4 marked = bits(high.b);  // shaded, focus, alarm
    float count = dot(arms, vec4(1.0));
    if (count < 0.5) return mix(backdrop, lines, 0.45);

    vec3 colour = ground(p, state, marked, motion.b);
    float angle = (motion.r * 255.0 - 128.0) / 48.0 * 1.5708;
    vec2 upright = p - vec2(motion.a - 128.0 / 255.0, 0.0);
    vec2 turned = mat2(cos(angle), -sin(angle), sin(angle), cos(angle)) * upright;
    float lit = max(motion.g, state.w);
    vec3 pen = mix(mix(mix(ink, server, state.y), hint, state.w), glow, motion.b);
    vec2 lean = arms.xw - arms.zy;
    bool is_corner = lean.x * lean.y != 0.0;
    float middle = is_corner ? bend(turned, lean) : spokes(turned, arms);
    vec4 loops = bits(bytes.g);
    float looped = min(dot(loops, loops), 1.0);
    looped *= is_corner ? 1.0 : inside(spokes(turned, loops) - cable - 0.5 * pixel);
    float ends = max(abs(turned.x), abs(turned.y)) - 0.5 - (abs(angle) < 0.01 ? 1.0 : 0.0);
    vec3 wired = piece(colour, middle - cable, mix(pen, server, looped), max(lit, looped));
    // A loop is striped and an island has a cross, for eyes that cannot tell their colour.
    float stripe = inside(max(stripes(p.x - p.y, 4.0) - 0.036, middle - cable + stroke));
    colour = mix(colour, mix(wired, card, looped * stripe), inside(ends));
    vec3 light = mix(glow, card, max(state.w, motion.b));
    if (state.z > 0.5) colour = rack(colour, upright);
    else if (count < 1.5) colour = computer(colour, upright, pen, lit, light);
    colour = mix(colour, server, state.y * inside(saltire(p - vec2(0.37, -0.37), 0.06) - 0.026));

    vec2 side = abs(p.x) > abs(p.y) ? abs(p) : abs(p.yx);  // x points at the nearest side
    float wall = box(side - vec2(0.5, 0.0), vec2(0.06, 0.44), 0.06);
    colour = mix(colour, soft, facing(p, bits(high.r)) * inside(wall));
    float ring = abs(box(p, vec2(0.455), 0.12)) - 0.034;
    float dashes = inside(stripes(side.y + 0.125, 4.0) - 0.055);
    colour = mix(colour, hint, marked.y * inside(ring));
    colour = mix(colour, server, marked.z * inside(ring) * dashes);
    float bar = saltire(side - vec2(0.385, 0.0), 0.07);
    float barred = facing(p, bits(high.g)) * inside(bar - 0.07);
    colour = mix(colour, mix(card, server, inside(bar - 0.036)), barred);
    float corners = max(abs(box(p, vec2(0.45), 0.1)) - 0.04, 0.22 - side.y);
    return mix(colour, hint, step(distance(cell, cursor), 0.5) * inside(corners));
}

void main(void) {
    vec2 at = tex_coord0;
    vec2 whole = floor(at);
    vec2 cell = whole - board * floor((whole + 0.5) / board);
    vec3 colour = tile(cell, at - whole - 0.5);
    float radius = min(0.16, 10.0 * hair);
    float frame = box(at - window.xy, window.zw, radius + border);
    if (wraps > 0.5) {
        float fringe = min(0.5, 28.0 * hair);
        vec2 shown = smoothstep(0.0, fringe, window.zw - abs(at - window.xy));
        colour = mix(backdrop, colour, shown.x * shown.y);
    } else {
        colour = mix(hatch, colour, inside(frame + hair));
        colour = mix(rim, colour, inside(box(at - 0.5 * board, 0.5 * board, radius)));
        colour = mix(backdrop, colour, inside(frame));
    }
    gl_FragColor = vec4(colour, 1.0);
}
