// Foam, which lies on the sea. Its pattern is fixed to the water, so patches merge into one.

#ifndef VERTEX
void main() {
    vec4 noise = texture(billows, grain);
    float near = max(1.0 - length(corner), 0.0), blur = fwidth(corner.x) + fwidth(corner.y);

    // As it ages, only the lace between the bubbles is left.
    float lace = 1.1 * (noise.a - 0.5) - 0.35 * noise.b - 0.26;
    float body = min(1.6 * near, 1.0) * (1.0 - 0.6 * shade_colour.a) + lace;
    float cover = max(0.8 * smoothstep(0.0, 0.3 + blur, body) * min(6.0 * near, 1.0), 0.2 * near);
    pixel = vec4(toned(0.5 + 2.0 * body), 1.0) * cover * light_colour.a;
}
#endif
