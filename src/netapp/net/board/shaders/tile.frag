// Every tile: its ground, its cables, and the computer that a lone cable ends in.

uniform float cable;    // half its thickness
uniform float bending;  // how far from the centre a bend begins, in apothems
uniform vec3 grid, hatch, case_off, core_off, core_on, lamp;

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

// A computer, a basin or a lamp. A small computer is rounder, or it would hide its cable.
float terminal(vec2 p) {
    float size = icon_size();
    vec3 body = size < 0.9 ? vec3(0.275, 0.25, 0.165) : vec3(0.295, 0.25, 0.085);
    body = size * (pipes + circuit > 0.5 ? vec3(0.31 - 0.07 * circuit) : body);
    return box(p, body.xy, body.z);
}

void main(void) {
    vec4 sides = bytes(0.0);   // cables, loops
    vec4 rest = bytes(2.0);    // y: flags, z: more flags, w: tint
    vec4 motion = bytes(3.0);  // angle, lit, glow, shift
    vec4 state = have(rest.yyyz, vec4(1.0, 2.0, 8.0, 1.0));      // locked, island, ghost, provisional
    vec4 washes = have(rest.yyyz, vec4(16.0, 32.0, 64.0, 4.0));  // reason, focus, alarm, heat
    float angle = (motion.x - 128.0) / 28.0 * wedge.x, glow = motion.z / 255.0, tint = rest.w / 255.0;
    vec2 shift = vec2((motion.w - 128.0) / 255.0, 0.0), p = corner - shift;
    p = p * cos(angle) + vec2(-p.y, p.x) * sin(angle);

    // Once round the polygon.
    vec2 way = vec2(1.0, 0.0), lean = vec2(0.0), bits = sides.xy;
    vec2 spokes = vec2(length(p));  // the way to the nearest cable, and to the nearest on a loop
    vec2 reach = vec2(0.0);         // how far it is towards a side, as the tile turns and at rest
    float arms = 0.0;
    for (int k = 0; k < 8; k++) {
        vec2 has = 2.0 * fract(0.5 * bits), here = vec2(dot(p, way), dot(corner, way));
        float across = abs(p.x * way.y - p.y * way.x);
        spokes = min(spokes, max(1.0 - has * step(0.0, here.x), across));
        reach = max(reach, here);
        lean += has.x * way;
        arms += has.x;
        way = onwards(way);
        bits = 0.5 * (bits - has);
        if (float(k) > shape.x - 1.5) break;
    }

    float fine = 1.0 - smoothstep(0.05, 0.12, pixel);
    vec3 colour = mix(mix(ground, hatch, shape.z), what_if, 0.13 * state.w);
    colour = mix(mix(colour, reason, 0.2 * washes.x), hint, 0.15 * washes.y);
    colour = mix(colour, alarm, max(0.15 * max(state.y, washes.z), 0.6 * tint * washes.w));
    colour = mix(colour, lamp, 0.3 * glow);
    float hatching = inside(0.7071 * stripes(offset.x + offset.y, 5.0) - 0.55 * max(hair, 0.02));
    float locked = state.x * mix(0.5, 0.27 + 0.55 * hatching, fine);
    colour = mix(colour, mix(hatch, what_if, 0.45 * state.w), locked);
    colour = mix(colour, grid, inside(shape.y - reach.y - 0.5 * hair) * (0.35 + 0.65 * fine));

    bool bent = abs(arms - 2.0) < 0.5 && dot(lean, lean) > 0.1;
    float middle = bent ? bend(p, lean) : spokes.x;
    float looped = min(sides.y, 1.0) * (bent ? 1.0 : inside(spokes.y - cable - 0.5 * pixel));
    float lit = max(max(motion.y / 255.0, state.z), looped), faulty = max(state.y, looped);
    vec3 accent = mix(mix(what_if, hint, state.z), alarm, faulty);
    float accented = max(max(state.w, state.z), faulty);
    vec3 hue = 0.38 + 1.2 * abs(fract(tint + vec3(0.0, 0.33, 0.67)) - 0.5);
    vec3 hollow = mix(core_off, hue, (0.35 + 0.5 * ground.r) * min(rest.w, 1.0 - washes.w));
    vec3 casing = mix(mix(mix(case_off, case_on, lit), accent, accented), lamp, glow);
    vec3 core = mix(mix(hollow, mix(core_on, accent, accented), lit), lamp, glow);

    // A trace has a halo, and a pipe a shine and flanges.
    colour = mix(colour, core, circuit * lit * 0.3 * max(1.0 - middle / (2.6 * cable), 0.0));
    vec3 shine = mix(core, vec3(1.0), pipes * 0.4 * max(1.0 - middle / (0.7 * cable), 0.0));
    vec3 wired = piece(colour, middle - cable, casing, shine);
    float flange = max(max(middle - 1.3 * cable, cable - stroke - middle), shape.y - 0.045 - reach.x);
    wired = mix(wired, casing, pipes * fine * inside(flange));
    // A loop is striped, for eyes that cannot tell its colour.
    float stripe = max(0.7071 * stripes(offset.x - offset.y, 4.0) - 0.036, middle - cable + stroke);
    wired = mix(wired, ground, looped * inside(stripe));
    colour = mix(colour, wired, abs(angle) < 0.01 ? 1.0 : inside(reach.x - shape.y));

    float body = arms < 1.5 ? terminal(offset - shift) : 1.0;
    vec3 light = mix(mix(hollow, hatch, 0.6), mix(lamp, ground, max(state.z, glow)), lit);
    colour = mix(piece(colour, body, casing, core), light, inside(body + 0.105 * icon_size()));
    gl_FragColor = framed(colour, 1.0);
}
