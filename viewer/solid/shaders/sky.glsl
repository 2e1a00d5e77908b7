// The sky, as a dome round the eye, behind everything else.

#ifdef VERTEX
in vec3 direction;
out vec3 colour;

void main() {
    colour = sky_colour(direction);
    vec3 offset = direction * 20000.0;
    offset.y = max(offset.y, -1.1 * eye.y - 50.0);  // Under the sea, the frame keeps deep_water.
    gl_Position = project(eye + offset);
}
#else
in vec3 colour;
out vec4 pixel;

void main() {
    pixel = vec4(colour, 1.0);
}
#endif
