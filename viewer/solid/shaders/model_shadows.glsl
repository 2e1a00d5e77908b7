// A mesh pressed along the sun's rays onto a plane. Alpha is the share of light that is left.

#ifdef VERTEX
uniform vec3 ray;  // It falls one metre.
uniform float darkness;
in vec4 plane;  // The height under the instance's origin, two slopes, and the receiver.
flat out vec4 shade;

const float ON_LAND = 1.0;

void main() {
    Vertex vertex = read_vertex();
    vec3 position = vertex.position;
    float floor_y = plane.x + dot(plane.yz, position.xz - vec2(row_x.w, row_z.w));
    float drop_m = max(position.y - floor_y, 0.0) / max(1.0 + dot(plane.yz, ray.xz), 0.6);
    position.xz += ray.xz * drop_m;
    position.y = floor_y + dot(plane.yz, ray.xz) * drop_m + 0.1;

    // The land is not quite a plane, so there a shadow is brought well forward.
    float bias = 0.002 + (plane.w == ON_LAND ? min((5.0 + 0.15 * drop_m) / distance(position, eye), 0.3) : 0.0);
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
