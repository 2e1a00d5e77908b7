// Glows and shock waves. They are large, so they have this cheap shader to themselves.

#ifndef VERTEX
void main() {
    float squared = min(dot(corner, corner), 1.0), near = 1.0 - sqrt(squared);
    float rim = squared * squared * squared;
    vec4 ring = vec4(light_colour.rgb, 0.7) * 0.6 * rim * rim * smoothstep(0.0, 0.03, near);
    vec4 glow = vec4(toned(near), 0.15) * 0.7 * near * near * near;
    pixel = (shape == RING ? ring : glow) * light_colour.a * smoothstep(0.0, 0.4, clearance);
}
#endif
