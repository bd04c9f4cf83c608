// What only some tiles have over their cables: the server, walls, rings, marks and crosses.

uniform vec3 red, mark;

// `paint` has its colour multiplied by its cover.
vec4 over(vec4 paint, vec3 colour, float cover) {
    return mix(paint, vec4(colour, 1.0), cover);
}

// A sign with a margin of the ground's colour, so that it shows on a cable too.
vec4 badge(vec4 paint, vec3 colour, float distance, float margin, float wanted) {
    return over(paint, mix(ground, colour, inside(distance)), wanted * inside(distance - margin));
}

// A way from the nearest side, as it lies on the screen: a cross must never read as a plus.
vec2 upright(vec2 way, float side_bit) {
    float angle = floor(log2(side_bit) + 0.5) * wedge.x;
    vec2 facing = vec2(cos(angle), sin(angle));
    way = facing * way.x + vec2(-facing.y, facing.x) * way.y;
    return axes.xy * way.x + axes.zw * way.y;
}

float saltire(vec2 p, float reach) {
    p = abs(p);
    return length(p - min(p.x + p.y, 2.0 * reach) * 0.5);
}

// The way to lines from the middle of the tile to these sides.
float spokes(float sides) {
    vec2 way = vec2(1.0, 0.0);
    float nearest = length(corner);
    for (int k = 0; k < 8; k++) {
        float has = 2.0 * fract(0.5 * sides);
        float across = abs(corner.x * way.y - corner.y * way.x);
        if (has * dot(corner, way) > 0.0) nearest = min(nearest, across);
        way = onwards(way);
        sides = 0.5 * (sides - has);
    }
    return nearest;
}

// A rack, a pump with its wheel, or a chip.
vec4 server(vec4 paint, vec2 p) {
    float size = icon_size();
    p /= size;
    vec2 shelf = vec2(p.x, p.y - 0.16 * clamp(floor(p.y / 0.16 + 0.5), -1.0, 1.0));
    float body = box(p, vec2(0.285, 0.325), 0.085);
    float slot = box(shelf + vec2(0.055, 0.0), vec2(0.115, 0.024), 0.024);
    float face = min(slot, length(shelf - vec2(0.14, 0.0)) - 0.035);
    if (pipes > 0.5) {
        body = length(p) - 0.36;
        face = min(abs(length(p) - 0.2), max(min(abs(p.x), abs(p.y)), length(p) - 0.2)) - 0.028;
    } else if (circuit > 0.5) {
        paint = over(paint, case_on, inside(size * box(shelf, vec2(0.36, 0.03), 0.01)));
        body = box(p, vec2(0.3), 0.03);
        face = abs(box(p, vec2(0.12), 0.02)) - 0.024;
    }
    paint = over(paint, mix(case_on, red, inside(body * size + stroke)), inside(body * size));
    return over(paint, vec3(1.0, 0.98, 0.94), inside(face * size));
}

void main(void) {
    vec3 side = nearest_side();
    float apothem = shape.y, half_side = apothem * wedge.w;
    vec2 edge = vec2(side.x - apothem, side.y);  // from the middle of the nearest side
    vec4 rest = bytes(2.0);                      // the position that failed, flags, more flags
    vec4 notes = have(bytes(1.0), side.zzzz);    // marked cable, marked gap, provisional, barred
    vec4 state = vec4(rest.yyz, bytes(0.0).w);
    state = have(state, vec4(2.0, 4.0, 2.0, side.z));              // island, server, cursor, wall
    vec4 ringed = have(rest.yyyy, vec4(16.0, 32.0, 64.0, 128.0));  // reason, focus, alarm, supposed

    float dash = max(spokes(rest.x) - 0.028, stripes(length(corner) - apothem, 8.0) - 0.036);
    vec4 paint = badge(vec4(0.0), alarm, dash, 0.016, min(rest.x, 1.0));
    if (state.y > 0.5) paint = server(paint, offset - vec2((bytes(3.0).w - 128.0) / 255.0, 0.0));
    vec2 nook = corner - 0.74 * vec2(apothem, half_side);
    nook = axes.xy * nook.x + axes.zw * nook.y;
    paint = over(paint, alarm, state.x * inside(saltire(nook, 0.06 * icon_size()) - 0.026));
    paint = over(paint, rim, state.w * inside(box(edge, vec2(0.06, half_side - 0.06), 0.06)));

    float circle = polygon(side.xy, apothem - 0.045, 0.22 * apothem), ring = abs(circle) - 0.034;
    float dots = length(vec2(circle, stripes(side.y + 0.0833, 6.0))) - 0.032;
    float dashes = max(ring, stripes(side.y + 0.125, 4.0) - 0.078);
    paint = over(paint, reason, ringed.x * inside(dots));
    paint = over(paint, what_if, ringed.w * inside(ring));
    paint = over(paint, hint, ringed.y * inside(ring));
    paint = over(paint, alarm, ringed.z * inside(dashes));
    paint = over(paint, hint, state.z * inside(max(ring, 0.45 * half_side - abs(side.y))));

    // Each of two tiles draws its half of a mark: a disc for a cable, a cross for none.
    vec2 spot = upright(edge, side.z), within = upright(edge + vec2(0.14, 0.0), side.z);
    float symbol = notes.x > 0.5 ? length(spot) - 0.1 : saltire(spot, 0.075) - 0.03;
    vec3 pencil = mix(mix(mark, what_if, notes.z), ground, notes.z * inside(symbol + 0.05));
    paint = badge(paint, pencil, symbol, 0.035, max(notes.x, notes.y));
    paint = badge(paint, alarm, saltire(within, 0.07) - 0.036, 0.034, notes.w);
    gl_FragColor = framed(paint.rgb / max(paint.a, 0.002), paint.a);
}
