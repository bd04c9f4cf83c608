// Draws one tile of any tiling in any look. A shape is a distance, which is negative inside it.
// texture0 holds four texels a tile, as scene.py lays them out. Nothing here needs over 16 bits.
#ifdef GL_ES
precision mediump float;
precision mediump sampler2D;
#endif

varying vec2 offset;
varying vec2 corner;
varying vec2 address;
varying vec4 shape;
varying vec4 margins;

uniform sampler2D texture0;
uniform float texel;    // the width of one
uniform float pixel;    // lengths are in tiles
uniform float hair;     // the thinnest line
uniform float border;
uniform float cable;    // half its thickness
uniform float stroke;   // its outline
uniform float bending;  // how far from the centre a bend begins, in apothems
uniform float pipes, circuit;  // 1 in that look; both are 0 in ink
uniform vec3 backdrop, rim, ground, grid, hatch, case_off, core_off, case_on, core_on, lamp;
uniform vec3 red, alarm, hint, reason, mark, what_if;

float inside(float distance) {
    return clamp(0.5 - distance / pixel, 0.0, 1.0);
}

float box(vec2 p, vec2 reach, float radius) {
    vec2 q = abs(p) - reach + radius;
    return length(max(q, 0.0)) + min(max(q.x, q.y), 0.0) - radius;
}

// A regular polygon with round corners. `side.x` points at its nearest side.
float polygon(vec2 side, float apothem, float slope, float radius) {
    vec2 q = abs(side) - (apothem - radius) * vec2(1.0, slope);
    return (q.y > 0.0 && side.x > 0.0 ? length(q) : q.x) - radius;
}

float saltire(vec2 p, float reach) {
    p = abs(p);
    return length(p - min(p.x + p.y, 2.0 * reach) * 0.5);
}

float stripes(float along, float count) {
    return abs(fract(along * count) - 0.5) / count;
}

mat2 turning(float angle) {
    return mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
}

vec4 bytes(float number) {
    return floor(texture2D(texture0, address + vec2(number * texel, 0.0)) * 255.0 + 0.5);
}

// For each byte, whether it has that bit.
vec4 have(vec4 numbers, vec4 bit) {
    return mod(floor((numbers + 0.5) / bit), 2.0);
}

// Two cables as one line, which curves or is chamfered where they meet. `lean` is their sum.
float bend(vec2 p, vec2 lean) {
    float c = 0.5 * length(lean);
    vec2 arm = vec2(c, sqrt(1.0 - c * c));
    vec2 q = vec2(dot(p, lean), abs(p.x * lean.y - p.y * lean.x)) / (2.0 * c);
    float start = shape.y * min(bending * max(1.0, c / arm.y), 0.85);
    float straight = q.y * arm.x - q.x * arm.y;
    if (circuit > 0.5) return abs(max(straight, start * c - q.x));
    if (dot(q, arm) > start) return abs(straight);
    return abs(length(q - vec2(start / c, 0.0)) - start * arm.y / c);
}

vec3 piece(vec3 under, float distance, vec3 casing, vec3 core) {
    return mix(under, mix(casing, core, inside(distance + stroke)), inside(distance));
}

// What a cable ends in: a computer, a basin or a lamp.
vec3 terminal(vec3 colour, vec2 p, float size, vec3 casing, vec3 core, vec3 light) {
    if (pipes + circuit > 0.5) {
        float disc = length(p) - size * (0.31 - 0.07 * circuit);
        colour = piece(colour, disc, casing, core);
        return mix(colour, light, inside(disc + size * 0.11));
    }
    float small = step(size, 0.9);  // rounder, so that its cable shows whichever way it points
    float body = box(p, size * vec2(0.295 - 0.02 * small, 0.25), size * (0.085 + 0.08 * small));
    colour = piece(colour, body, casing, core);
    float screen = box(p, size * vec2(0.19 - 0.02 * small, 0.145), size * (0.035 + 0.04 * small));
    return mix(colour, light, inside(screen));
}

// A rack, a pump with its wheel, or a chip.
vec3 server(vec3 colour, vec2 p, float size) {
    p /= size;
    float body = box(p, vec2(0.285, 0.325), 0.085);
    vec2 shelf = vec2(p.x, p.y - 0.16 * clamp(floor(p.y / 0.16 + 0.5), -1.0, 1.0));
    float slot = box(shelf + vec2(0.055, 0.0), vec2(0.115, 0.024), 0.024);
    float face = min(slot, length(shelf - vec2(0.14, 0.0)) - 0.035);
    if (pipes > 0.5) {
        body = length(p) - 0.36;
        face = min(abs(length(p) - 0.2), max(min(abs(p.x), abs(p.y)), length(p) - 0.2)) - 0.028;
    } else if (circuit > 0.5) {
        float pins = min(box(shelf, vec2(0.36, 0.03), 0.01), 1.0);
        colour = mix(colour, case_on, inside(pins * size));
        body = box(p, vec2(0.28, 0.3), 0.03);
        face = abs(box(p, vec2(0.12), 0.02)) - 0.024;
    }
    colour = piece(colour, body * size, case_on, red);
    return mix(colour, vec3(1.0, 0.98, 0.94), inside(face * size));
}

void main(void) {
    vec2 nearest = min(margins.xy, margins.zw);
    if (min(nearest.x, nearest.y) < 0.0) discard;
    vec4 sides = bytes(0.0);   // cables, loops, outer sides, walls
    vec4 noted = bytes(1.0);   // marked cables, marked gaps, provisional marks, barred sides
    vec4 rest = bytes(2.0);    // the position that failed, flags, more flags, tint
    vec4 motion = bytes(3.0);  // angle, lit, glow, shift
    vec4 state = have(rest.yyyy, vec4(1.0, 2.0, 4.0, 8.0));       // locked, island, server, ghost
    vec4 ringed = have(rest.yyyy, vec4(16.0, 32.0, 64.0, 128.0));  // reason, focus, alarm, supposed
    vec4 more = have(rest.zzzz, vec4(1.0, 2.0, 4.0, 8.0));        // provisional, cursor, heat

    float count = floor(shape.x + 0.5), apothem = shape.y, step_angle = 6.2832 / count;
    float slope = tan(0.5 * step_angle), size = min(2.0 * apothem, 1.25);
    float angle = (motion.x - 128.0) / 28.0 * step_angle;
    float shift = (motion.w - 128.0) / 255.0, glow = motion.z / 255.0;
    vec2 upright = offset - vec2(shift, 0.0);
    vec2 turned = turning(angle) * (corner - vec2(shift, 0.0));

    // Once round the polygon: the nearest side, and the way to each kind of spoke.
    mat2 onwards = turning(step_angle);
    vec2 way = vec2(1.0, 0.0), side = vec2(-1.0, 0.0), lean = vec2(0.0);
    vec3 spokes = vec3(2.0);  // cables, loops, the position that failed
    float bit = 1.0, facing = 1.0, arms = 0.0, reach = 0.0;
    for (int k = 0; k < 8; k++) {
        if (float(k) >= count) break;
        vec3 has = have(vec4(sides.xy, rest.x, 0.0), vec4(bit)).xyz;
        float along = dot(turned, way), still = dot(corner, way);
        float moving = length(turned - way * max(along, 0.0));
        spokes = min(spokes, vec3(moving, moving, length(corner - way * max(still, 0.0))) + 2.0 * (1.0 - has));
        if (still > side.x) {
            side = vec2(still, way.x * corner.y - way.y * corner.x);
            facing = bit;
        }
        reach = max(reach, along);
        lean += has.x * way;
        arms += has.x;
        way = onwards * way;
        bit *= 2.0;
    }
    vec4 here = have(sides, vec4(facing)), notes = have(noted, vec4(facing));
    vec2 edge = vec2(side.x - apothem, side.y);  // from the middle of the nearest side

    // The board's outline is round where two outer sides meet.
    float next = side.y > 0.0 ? 2.0 * facing : 0.5 * facing;
    next = next < 0.75 ? 0.5 * bit : next > 0.75 * bit ? 1.0 : next;
    float rounding = here.z * have(sides, vec4(next)).z * min(0.25 * apothem, 8.0 * hair);
    float outline = here.z + shape.w > 0.5 ? polygon(side, apothem, slope, rounding) : -1.0;
    vec3 colour = rim;

    if (shape.w < 0.5) {
        float fine = 1.0 - smoothstep(0.05, 0.12, pixel), tint = rest.w / 255.0;
        colour = mix(ground, hatch, shape.z);
        colour = mix(colour, what_if, 0.13 * more.x);
        colour = mix(colour, reason, 0.2 * ringed.x);
        colour = mix(colour, hint, 0.15 * ringed.y);
        colour = mix(colour, alarm, max(0.15 * max(state.y, ringed.z), 0.6 * tint * more.z));
        colour = mix(colour, lamp, 0.3 * glow);
        float hatching = inside(0.7071 * stripes(offset.x + offset.y, 5.0) - 0.55 * max(hair, 0.02));
        float locked = state.x * mix(0.5, 0.25 + 0.75 * hatching, fine);
        colour = mix(colour, mix(hatch, what_if, 0.45 * more.x), locked);
        float line = clamp((edge.x + 0.5 * hair) / pixel + 0.5, 0.0, 1.0);
        colour = mix(colour, grid, line * (0.35 + 0.65 * fine));

        bool bent = abs(arms - 2.0) < 0.5 && dot(lean, lean) > 0.1;
        float middle = bent ? bend(turned, lean) : spokes.x;
        float looped = bent ? min(sides.y, 1.0) : inside(spokes.y - cable - 0.5 * pixel);
        float lit = max(max(motion.y / 255.0, state.w), looped);
        vec3 accent = mix(mix(what_if, hint, state.w), alarm, max(state.y, looped));
        float accented = max(max(more.x, state.w), max(state.y, looped));
        vec3 hue = 0.68 + 0.3 * cos(6.2832 * (tint + vec3(0.0, 0.33, 0.67)));
        vec3 hollow = mix(core_off, hue, (0.35 + 0.5 * ground.r) * step(0.5, rest.w) * (1.0 - more.z));
        vec3 casing = mix(mix(mix(case_off, case_on, lit), accent, accented), lamp, glow);
        vec3 core = mix(mix(hollow, mix(core_on, accent, accented), lit), lamp, glow);

        colour = mix(colour, core, circuit * lit * 0.3 * (1.0 - smoothstep(0.0, 2.6 * cable, middle)));
        vec3 shine = mix(core, vec3(1.0), pipes * 0.4 * (1.0 - smoothstep(0.0, 0.7 * cable, middle)));
        vec3 wired = piece(colour, middle - cable, casing, shine);
        float flange = max(middle - 1.3 * cable, apothem - 0.045 - reach);
        wired = mix(wired, casing, pipes * fine * inside(max(flange, cable - stroke - middle)));
        // A loop is striped and an island has a cross, for eyes that cannot tell their colour.
        float stripe = max(0.7071 * stripes(offset.x - offset.y, 4.0) - 0.036, middle - cable + stroke);
        wired = mix(wired, ground, looped * inside(stripe));
        colour = mix(colour, wired, abs(angle) < 0.01 ? 1.0 : inside(reach - apothem));
        float dash = max(spokes.z - 0.028, stripes(length(corner) - apothem, 8.0) - 0.036);
        colour = mix(colour, mix(ground, alarm, inside(dash)), inside(dash - 0.016));
        vec3 light = mix(mix(hollow, hatch, 0.6), mix(lamp, ground, max(state.w, glow)), lit);
        if (state.z > 0.5) colour = server(colour, upright, size);
        else if (arms < 1.5) colour = terminal(colour, upright, size, casing, core, light);
        vec2 nook = corner - 0.74 * apothem * vec2(1.0, slope);
        colour = mix(colour, alarm, state.y * inside(saltire(nook, 0.06 * size) - 0.026));

        float wall = box(edge, vec2(0.06, apothem * slope - 0.06), 0.06);
        colour = mix(colour, rim, here.w * inside(wall));
        float ring = abs(polygon(side, apothem - 0.045, slope, 0.22 * apothem)) - 0.034;
        float dots = length(vec2(ring + 0.034, stripes(side.y + 0.0833, 6.0))) - 0.032;
        float dashes = max(ring, stripes(side.y + 0.125, 4.0) - 0.078);
        colour = mix(colour, reason, ringed.x * inside(dots));
        colour = mix(colour, what_if, ringed.w * inside(ring));
        colour = mix(colour, hint, ringed.y * inside(ring));
        colour = mix(colour, alarm, ringed.z * inside(dashes));
        colour = mix(colour, hint, more.y * inside(max(ring, 0.45 * apothem * slope - abs(side.y))));

        // Each of two tiles draws its half of a mark: a disc for a cable, a cross for none.
        float symbol = notes.x > 0.5 ? length(edge) - 0.1 : saltire(edge, 0.075) - 0.03;
        vec3 pencil = mix(mark, what_if, notes.z);
        pencil = mix(pencil, ground, notes.z * notes.x * inside(symbol + 0.05));
        colour = mix(colour, mix(ground, pencil, inside(symbol)), max(notes.x, notes.y) * inside(symbol - 0.035));
        float bar = saltire(edge + vec2(0.115, 0.0), 0.07);
        colour = mix(colour, mix(ground, alarm, inside(bar - 0.036)), notes.w * inside(bar - 0.07));
        colour = mix(rim, colour, inside(outline));
    }
    vec2 shown = smoothstep(0.0, 1.0, nearest);
    gl_FragColor = vec4(mix(backdrop, colour, shown.x * shown.y), inside(outline - border));
}
