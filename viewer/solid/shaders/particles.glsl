// Smoke, spray and fire, which are sorted together. SMOKE_ONLY leaves out the code for fire.

#ifndef VERTEX
const vec3 SOOT = vec3(0.17, 0.14, 0.15);

float opacity, progress;
float near;  // 1 in the middle of the quad, and 0 on the circle that it holds.
float blur;  // The width of a pixel.

vec4 puff(vec4 noise) {
    float lumpy = shape == BILLOW ? 0.7 + 0.3 * opacity : 0.55;
    float body = near - 0.42 * (1.0 - mix(noise.a, noise.b, lumpy));
    float soft = shape == PLUME ? 0.2 : 0.65;
    if (shape == BILLOW) soft = 0.05 + 0.4 * (1.0 - opacity) * progress;
    body -= (shape == BILLOW ? 0.4 : 0.9) * progress * (0.62 - noise.a);
    vec2 slope = 0.6 * corner + 1.1 * lumpy * (noise.rg - 0.5);
    float tone = 0.18 + 0.5 * noise.b + dot(vec3(0.8 * slope, 0.06 + 0.2 * near), sun.xyz);
    return vec4(toned(tone), 1.0) * smoothstep(0.0, soft + blur, body) * min(8.0 * near, 1.0);
}

// It cools to soot from the outside, and its last heat lies in the folds.
vec4 fireball(vec4 noise, vec4 fine) {
    float body = near - 0.33 * (1.0 - noise.b) - 0.3 * (0.7 - fine.a);
    body -= 0.7 * (1.0 - opacity) * noise.a;
    float folds = (0.64 - noise.b) * (0.8 + 1.4 * progress) + 0.6 * (0.62 - fine.b);
    float heat = 1.1 * body + folds + 1.3 * (fine.a - 0.5) + 0.5 - 0.55 * progress;
    vec3 colour = toned(heat) + vec3(0.5, 0.5, 0.2) * clamp(heat - 0.55, 0.0, 0.7);
    colour = mix(colour, SOOT, clamp(-2.2 * heat * progress, 0.0, 1.0));
    colour.gb *= 1.0 - vec2(0.28, 0.6) * clamp(0.5 - heat - 3.0 * progress * progress, 0.0, 1.0);
    float hides = 1.0 - 0.25 * (1.0 - progress) * clamp(heat + 0.4, 0.0, 1.0);
    return vec4(colour, hides) * smoothstep(0.0, 0.1 + blur, body);
}

// Rising noise bends the flame, and tears more of it away towards the tip.
vec4 flame(vec4 noise, vec4 fine) {
    float height = 0.5 + 0.5 * corner.y, bent = corner.x + 1.2 * height * (noise.a - 0.5);
    float body = 1.0 - length(vec2(bent * (1.0 + 0.7 * height), corner.y)) - 0.4 * (1.0 - opacity);
    body -= (0.3 + 0.95 * height) * (1.05 - 0.35 * fine.b - 0.85 * fine.a);
    float cover = smoothstep(0.0, 0.12 + 0.3 * max(-corner.y, 0.0) + blur, body);
    cover *= min(8.0 * near, 1.0) * min(0.4 + 3.5 * progress, 0.85);
    vec3 colour = toned(1.8 * body - 0.1 - 0.2 * corner.y);
    colour.gb *= 0.6 + 0.4 * clamp(2.2 * body, 0.0, 1.0);
    return vec4(colour, 0.9 - 0.35 * body) * cover;
}

void main() {
    opacity = light_colour.a;
    progress = shade_colour.a;
    near = max(1.0 - length(corner), 0.0);
    blur = fwidth(corner.x) + fwidth(corner.y);

    vec4 noise = texture(billows, grain);
    vec2 stirred = shape == TONGUE ? grain * vec2(1.6, 2.0) + vec2(0.16 * noise.a, 0.0)
                                   : grain * 0.9 + 0.09 * noise.rg + 0.1 * progress;
    vec4 fine = texture(billows, stirred);

    if (SMOKE_ONLY > 0.0 || shape <= WISP) pixel = puff(noise);
    else pixel = shape == FIREBALL ? fireball(noise, fine) : flame(noise, fine);

    // It thins out raggedly towards the ground, which would otherwise cut it in a straight line.
    pixel *= opacity * smoothstep(0.0, 0.4, clearance - 0.4 * (1.0 - noise.b));
}
#endif
