// Every tile: its card, its cables, and the computer that a lone cable ends in.

uniform float cable;  // half its thickness
uniform float halo;   // how far the glow of a won cable reaches from its middle
uniform float climb;  // how much of the way from `near` to `far` one tile takes
uniform float wash;   // how much shows of the cards of a won board
uniform vec3 hatch, rim, core, lamp, amber, heat, dim, near, far, screen;

// Two cables as one line, which curves from `start` to `start`. `lean` is the sum of their ways.
// Beyond the curve, a cable goes on only if it is `joined`.
float bend(vec2 p, vec2 lean, float start, float joined) {
    float c = 0.5 * length(lean);
    vec2 arm = vec2(c, sqrt(1.0 - c * c));
    vec2 q = vec2(dot(p, lean), abs(p.x * lean.y - p.y * lean.x)) / (2.0 * c);
    float past = dot(q, arm) - start;
    if (past > 0.0) return length(vec2(past * (1.0 - joined), q.y * arm.x - q.x * arm.y));
    return abs(length(q - vec2(start / c, 0.0)) - start * arm.y / c);
}

// The card, under its washes and its hatching. `state` is as in `main`.
vec3 card(vec4 state, vec4 washes, float tint) {
    vec3 colour = mix(mix(ground, hatch, shape.z), what_if, 0.13 * state.w);
    colour = mix(mix(colour, amber, washes.x), hint, 0.18 * washes.y);
    colour = mix(colour, alarm, 0.16 * max(state.y, washes.z));
    colour = mix(colour, mix(mix(colour, lamp, min(2.5 * tint, 1.0)), heat, tint * tint), washes.w);
    float stripe = inside(0.7071 * stripes(offset.x + offset.y, 5.0) - max(0.6 * hair, 0.021));
    float hatching = mix(0.06 + 0.94 * stripe, 0.6, smoothstep(0.05, 0.12, pixel));
    return mix(colour, mix(hatch, what_if, 0.45 * state.w), state.x * hatching);
}

void main(void) {
    vec4 sides = bytes(0.0);   // cables, those on a loop, those that meet another
    vec4 rest = bytes(2.0);    // y: flags, z: more flags, w: tint
    vec4 motion = bytes(3.0);  // angle, how far it is lit, the side that light comes in at, depth
    vec4 state = have(rest.yyyz, vec4(1.0, 2.0, 8.0, 1.0));      // locked, island, ghost, provisional
    vec4 washes = have(rest.yyyz, vec4(16.0, 32.0, 64.0, 4.0));  // settled, focus, alarm, heat
    float angle = (motion.x - 128.0) / 28.0 * wedge.x, tint = rest.w / 255.0, apothem = shape.y;

    // Once round the polygon, to find the cable that this pixel is nearest to. On a cube the
    // polygon is slanted, so each way is taken to the screen, where a cable keeps its thickness.
    vec2 spoke = vec2(cos(angle), -sin(angle)), lean = vec2(0.0);
    vec4 bits = vec4(sides.xyz, motion.z);
    vec4 arm = vec4(-2.0, 0.0, 0.0, 0.0);  // along it, across it, whether looped, whether joined
    vec2 towards = vec2(0.0, -2.0);        // how far it is towards an outlet, and the inlet
    float arms = 0.0;
    for (int k = 0; k < 8; k++) {
        vec4 has = 2.0 * fract(0.5 * bits);
        vec2 way = normalize(axes.xy * spoke.x + axes.zw * spoke.y);
        float along = dot(offset, way), across = offset.x * way.y - offset.y * way.x;
        if (has.x > 0.5 && along > arm.x) arm = vec4(along, across, has.yz);
        if (has.w > 0.5) towards.y = dot(corner, spoke);
        else towards.x = max(towards.x, has.x * dot(corner, spoke));
        lean += has.x * way;
        arms += has.x;
        spoke = onwards(spoke);
        bits = 0.5 * (bits - has);
        if (float(k) > shape.x - 1.5) break;
    }

    // A loose cable ends in a cap inside its own card. Once the cards are gone, bends widen.
    // The server's cables never bend, since they must reach it.
    float slant = length(axes.xy), tip = slant * (apothem - 0.14 * apothem * apothem - gap - cable);
    float middle = length(vec2(max(arm.x - tip, 0.0) * (1.0 - arm.w) + min(arm.x, 0.0), arm.y));
    float serves = have(rest.yyyy, vec4(4.0)).x;
    if (abs(arms - 2.0) + serves < 0.5 && dot(lean, lean) > 0.1) {
        middle = bend(offset, lean, mix(tip, apothem, night * step(slant, 1.05)), arm.w);
    }
    // On a small tile a computer stands back from its cable, which would be a mere stub otherwise.
    float size = icon_size(), computer = step(abs(arms - 1.0), 0.5) * (1.0 - serves);
    float cramped = clamp((0.49 - apothem) * 12.0, 0.0, 1.0) * (1.0 - night);
    vec2 desk = offset + lean * cramped * apothem * (shape.x < 3.5 ? 0.36 : 0.2);
    vec2 reach = size * mix(vec2(0.225, 0.195), vec2(0.225), cramped) * (1.0 - 0.17 * night);
    float body = mix(1.0, box(desk, reach, size * (0.085 + 0.07 * cramped)), computer);

    // Light crosses a tile from its inlet, at 0, to its outlets, at 1. With no inlet it fades in.
    float behind = apothem - towards.y, crossed = behind / (behind + apothem - towards.x + 0.002);
    float progress = motion.y / 255.0, flows = min(motion.z, 1.0);
    crossed = mix(0.5, clamp(crossed, 0.0, 1.0), flows);
    float lit = mix(progress, clamp((1.12 * progress - crossed) / 0.12, 0.0, 1.0), flows);

    vec4 paint = vec4(0.0);
    float edge = polygon(nearest_side().xy, apothem - gap, corner_radius());
    if (night < 1.0) {
        float dimmed = have(rest.zzzz, vec4(16.0)).x;
        vec3 colour = mix(tray, card(state, washes, tint), inside(edge));
        float faulty = max(state.y, arm.z), accented = max(max(state.w, state.z), faulty);
        float filled = max(max(lit, step(0.001, night)), max(state.z, arm.z));
        vec3 accent = mix(mix(what_if, hint, state.z), alarm, faulty);
        vec3 solid = mix(mix(ink, rim, dimmed), accent, accented);
        vec3 hue = 0.38 + 1.2 * abs(fract(tint + vec3(0.0, 0.33, 0.67)) - 0.5);
        vec3 hollow = mix(core, hue, (0.3 + 0.5 * ground.r) * min(rest.w, 1.0 - washes.w));
        float outline = min(middle - cable, body);
        vec3 wire = mix(mix(rim, solid, accented), hollow, inside(outline + stroke));
        wire = mix(wire, mix(rim, solid, accented), inside(body) - inside(body + stroke));
        wire = mix(wire, solid, filled);
        // A loop is striped, for eyes that cannot tell its colour.
        float stripe = max(0.7071 * stripes(offset.x - offset.y, 4.0) - 0.036, outline + stroke);
        wire = mix(wire, ground, arm.z * inside(stripe));
        vec3 display = mix(mix(lamp, core, dimmed), ground, state.z);
        wire = mix(wire, display, filled * inside(body + 0.062 * size));
        colour = mix(mix(colour, wire, inside(outline)), backdrop, 0.42 * dimmed);
        paint = vec4(colour, 1.0) * (1.0 - night);
    }
    if (night > 0.0) {
        vec3 light = mix(near, far, clamp(motion.w / 255.0 + (crossed - 0.5) * climb, 0.0, 1.0));
        float aura = max(1.0 - min(middle, length(offset) + 1.0 - computer) / halo, 0.0);
        float soft = mix(progress, smoothstep(0.0, 0.6, 1.6 * progress - crossed), flows);
        vec4 won = vec4(mix(near, far, 0.7), 1.0) * wash * (0.3 + 0.7 * progress) * inside(edge);
        won = over(won, light, 0.62 * aura * aura * soft);
        won = over(won, mix(dim, light, lit), inside(middle - 0.78 * cable));
        won = over(won, mix(dim, screen, lit), inside(body));
        paint += won * night;
    }
    gl_FragColor = framed(paint);
}
