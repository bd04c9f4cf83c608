// What only some tiles have over their cables: the server, walls, rings, marks and crosses.

uniform vec3 red, mark;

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

// A rack. Where a hint shows a position of its tile, it is small, so that the cables show.
// On a tile that is `hot`, and so may be as red as the rack, it has a white rim.
vec4 server(vec4 paint, float shrunk, float hot) {
    float size = icon_size() * (1.0 - 0.2 * night) * (1.0 - 0.55 * shrunk);
    vec2 p = offset / size;
    vec2 shelf = vec2(p.x, p.y - 0.125 * clamp(floor(p.y / 0.125 + 0.5), -1.0, 1.0));
    float slot = size * box(shelf, vec2(0.145, 0.028), 0.028);
    float rack = size * box(p, vec2(0.255), 0.1);
    vec3 white = vec3(1.0, 0.98, 0.94);
    paint = over(over(paint, white, hot * inside(rack - 0.04)), red, inside(rack));
    return over(paint, white, inside(slot) * (1.0 - shrunk));
}

void main(void) {
    vec3 side = nearest_side();
    float apothem = shape.y, half_side = apothem * wedge.w;
    vec2 edge = vec2(side.x - apothem, side.y);  // from the middle of the nearest side
    vec4 rest = bytes(2.0);                      // the position that failed, flags, more flags
    vec4 notes = have(bytes(1.0), side.zzzz);    // marked cable, marked gap, provisional, barred
    vec4 state = vec4(rest.yyz, bytes(0.0).w);
    state = have(state, vec4(2.0, 4.0, 2.0, side.z));              // island, server, cursor, wall
    vec4 ringed = have(rest.yyyy, vec4(16.0, 32.0, 64.0, 128.0));  // settled, focus, alarm, supposed
    vec4 more = have(rest.yzzz, vec4(8.0, 8.0, 4.0, 4.0));         // ghost, narrowed down, heat

    float dash = max(spokes(rest.x) - 0.028, stripes(length(corner) - apothem, 8.0) - 0.036);
    vec4 paint = badge(vec4(0.0), alarm, dash, 0.016, min(rest.x, 1.0));
    if (state.y > 0.5) paint = server(paint, more.x, more.z);
    vec2 nook = corner - 0.74 * vec2(apothem, half_side);
    nook = axes.xy * nook.x + axes.zw * nook.y;
    paint = over(paint, alarm, state.x * inside(saltire(nook, 0.06 * icon_size()) - 0.026));
    paint = over(paint, ink, (1.0 - night) * state.w * inside(box(edge, vec2(0.05, 0.8 * half_side), 0.05)));

    float circle = polygon(side.xy, apothem - gap - 0.026, corner_radius() - 0.02);
    float ring = abs(circle) - max(0.028, hair);
    float dots = length(vec2(circle, stripes(side.y + 0.0833, 6.0))) - 0.032;
    float dashes = max(ring, stripes(side.y + 0.125, 4.0) - 0.078);
    paint = over(paint, settled, ringed.x * inside(abs(circle - 0.01) - 0.6 * hair));
    paint = over(paint, settled, more.y * inside(dots));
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
    gl_FragColor = framed(paint);
}
