// Flashes, debris, sparks and drops.

#ifndef VERTEX
// A bright point with four long rays and four short ones.
vec4 flash(vec2 spun, float near) {
    float rays = min(abs(spun.x * spun.y), 1.5 * abs(spun.x * spun.x - spun.y * spun.y) + 0.02);
    float core = near * near * (0.5 + 0.012 / (rays + 0.008));
    return vec4(toned(1.3 * core), 0.35) * min(core, 1.0);
}

vec4 clod(vec2 spun) {
    float body = 0.65 - max(max(abs(spun.x) + 0.3 * spun.y, -1.2 * spun.y), spun.y + 0.4 * spun.x);
    return vec4(toned(spun.x > 0.3 * spun.y ? 0.8 : 0.15), 1.0) * smoothstep(0.0, fwidth(spun.x) + 1e-4, body);
}

vec4 streak() {
    vec2 inside = 1.0 - corner * corner;
    float cover = inside.x * min(3.0 * inside.y, 1.0) * (0.7 - 0.3 * corner.y);
    return vec4(light_colour.rgb, 0.8) * cover;
}

void main() {
    vec2 turn = normalize(vec2(sun.w - 0.5, 0.3 - (shape == CLOD ? shade_colour.a : 0.0)) + 1e-4);
    vec2 spun = mat2(turn.x, turn.y, -turn.y, turn.x) * corner;
    if (shape == STAR) pixel = flash(spun, max(1.0 - length(corner), 0.0));
    else pixel = shape == CLOD ? clod(spun) : streak();
    pixel *= light_colour.a * smoothstep(0.0, 0.4, clearance);
}
#endif
