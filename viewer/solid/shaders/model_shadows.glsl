// A mesh pressed along the sun's rays onto the land, the sea or a deck. Alpha is the share of light that is left.

#ifdef VERTEX
uniform vec3 ray;  // It falls one metre.
uniform float darkness;
in vec2 receiver;  // Roughly the height of what the shadow falls on, and what that is.
flat out vec4 shade;

const float ON_LAND = 2.0, ON_DECK = 3.0;

void main() {
    Vertex vertex = read_vertex();
    vec3 position = vertex.position;
    float drop_m = max(position.y - receiver.x, 0.0);
    position.xz += ray.xz * drop_m;
    position.y = 0.1 + (receiver.y == ON_DECK ? receiver.x : max(land_height(position.xz), 0.0));

    // The land bulges between a shadow's vertices, so there it is brought well forward.
    float lift_m = receiver.y == ON_LAND ? 4.0 + 0.05 * drop_m : 0.0;
    float bias = min(0.002 + lift_m / distance(position, eye), 0.3);
    shade = vec4(0.12 * zenith, 1.0 - darkness * (1.0 - haze_at(position)));
    gl_Position = vertex.kind == HIDDEN ? NOWHERE : project_nearer(position, bias);
}
#else
flat in vec4 shade;
out vec4 pixel;

void main() {
    pixel = shade;
}
#endif
