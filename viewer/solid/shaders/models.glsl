// The surfaces of things, lit at their vertices. Colours come out premultiplied.

#ifdef VERTEX
uniform float opacity;  // Less than 1 for a ghost.
out vec4 shade;

const vec3 CHAR = vec3(0.17, 0.15, 0.15), LAMPLIGHT = vec3(1.0, 0.81, 0.47);
const vec3 GHOST = vec3(0.72, 0.9, 1.0), MOONLIGHT = vec3(0.17, 0.18, 0.19);

void main() {
    Vertex vertex = read_vertex();
    vec3 colour = vertex.colour, position = vertex.position;
    float soot = paint.z, alpha = vertex.opacity;
    if (soot > 0.0) {
        float blotch = fract(dot(floor(vertex.local * 0.7), vec3(0.371, 0.617, 0.233)));
        colour = mix(colour, CHAR + colour * 0.2, clamp(2.2 * soot - 1.2 * blotch - 0.1, 0.0, 1.0));
    }
    if (vertex.kind >= GLOW) {
        // A glow adds more light than it hides, and most of all in the dark.
        alpha *= (vertex.kind == NIGHT_GLOW ? night : 1.0) * (1.0 - haze_at(position));
        shade = vec4(vertex.colour * alpha, alpha * (0.8 - 0.4 * night));
    } else {
        // A submarine or a torpedo stays in sight at any depth.
        vec3 shallow = vec3(position.x, max(position.y, -7.0), position.z);
        vec3 seen = shaded(colour, vertex.normal, shallow, 1.0);
        seen += colour * MOONLIGHT * night * paint.w * (1.0 + 0.4 * vertex.normal.y) * (1.0 - haze_at(position));
        if (vertex.kind == WINDOW && soot < 1.0) seen = mix(seen, hazed(LAMPLIGHT, position), night);
        if (opacity < 1.0) seen = mix(seen, GHOST, 0.5);
        shade = vec4(seen, 1.0) * alpha * opacity;
    }
    gl_Position = vertex.kind == HIDDEN ? NOWHERE : project_nearer(position, 3e-4 * vertex.layer);
}
#else
in vec4 shade;
out vec4 pixel;

void main() {
    pixel = shade;
}
#endif
