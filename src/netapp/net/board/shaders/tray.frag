// The tray that the cards lie on, where it shows round a board. Its polygons are grown to hold it.

uniform float border;  // how far it reaches beyond the tiles

void main(void) {
    // Any rounder, and the tray would have a notch wherever two cards meet.
    float radius = min(corner_radius() + gap + border, 2.0 * border);
    float outline = polygon(nearest_side().xy, shape.y + border, radius);
    float day = (1.0 - night) * (1.0 - night);
    gl_FragColor = framed(vec4(tray, 1.0) * inside(outline) * day);
}
