// Every kind of particle, in one pass from back to front. Colours are premultiplied by alpha.

// In the order of ParticleShape.
const int BILLOW = 0, PLUME = 1, WISP = 2, FIREBALL = 3, TONGUE = 4, GLOW = 5, STAR = 6, CLOD = 7;
const int FROTH = 8, BUBBLE = 9, STREAK = 10, RING = 11;

#ifdef VERTEX
in vec4 place;  // Its position and radius.
in vec4 tail;  // Where it was a moment ago, and the height of the ground or sea beneath it.
in vec4 state;  // Its shape, opacity, progress and a random number.
in vec4 bright;  // Its lit colour, and 1 if it shines.
in vec3 dark;
out vec2 corner, grain;
out float clearance;  // Above the ground, in radii.
flat out int shape;
flat out vec4 light_colour, shade_colour;  // With its opacity and its progress.
flat out vec4 sun;  // As seen from the eye, and the random number.

void main() {
    shape = int(state.x);
    corner = quad_corner();
    vec3 centre = place.xyz, sight = centre - eye;
    float range = length(sight), depth = dot(sight, forward);
    float radius = max(place.w, 0.9 * depth / focal_px), small = place.w / radius;
    float alpha = state.y * small * smoothstep(0.7, 2.4, range / radius);
    if (shape <= FIREBALL) radius *= shape == PLUME ? 1.45 : 1.2;  // Noise eats into the rim.
    vec3 across = right * radius, along = up * radius;
    float nearer = min(0.7 * radius, 0.5 * range);  // So that it wraps what it touches.
    vec4 random = random4(int(state.w * 65536.0));
    grain = random.xy + corner * 0.21 - vec2(0.0, 0.12 * state.z);

    if (shape == STREAK) {
        vec3 path = (tail.xyz - centre) * 0.5 + up * 1e-3;
        across = normalize(cross(path, sight)) * radius;
        along = path + normalize(path) * radius;
        centre += path;
    } else if (shape == FROTH) {
        across = vec3(1.7 * radius, 0.0, 0.0);
        along = vec3(0.0, 0.0, radius);
        grain = (centre + across * corner.x + along * corner.y).xz / 15.0;
        alpha = state.y * small;
        nearer = 0.002 * range;
    } else if (shape == TONGUE) {
        // It stands upright, but leans back from an eye that is overhead.
        vec3 upright = normalize(vec3(0.0, 1.0, 0.0) + 0.6 * up * abs(forward.y));
        across = normalize(cross(sight, upright)) * radius;
        along = upright * radius * 1.45;
        centre += 0.2 * along;
        grain = random.xy + corner * vec2(0.17, 0.1) - vec2(0.0, fract(0.3 * seconds));
    } else if (shape == GLOW) {
        nearer = min(radius, 0.5 * range);
    }
    vec3 position = centre + across * corner.x + along * corner.y;
    clearance = shape == FROTH ? 9.0 : (position.y - tail.w) / radius - 0.6 * forward.y + 0.1;
    gl_Position = project(eye + (position - eye) * (1.0 - nearer / range));
    if (alpha < 0.01) gl_Position = NOWHERE;

    vec3 light = bright.rgb, shade = dark;
    if (bright.a > 0.0) {
        alpha *= 1.0 - haze_at(centre) * haze_at(centre);
    } else {
        vec3 fire = firelight(centre, vec3(0.0, -0.5, 0.0));
        light = hazed(light * (skylight + 0.75 * sunlight) + 0.1 * fire, centre);
        shade = hazed(shade * (skylight + 0.5 * sunlight) + 0.2 * fire, centre);
    }
    light_colour = vec4(light, alpha);
    shade_colour = vec4(shade, state.z);
    vec3 lamp = normalize(to_sun + vec3(0.0, 0.6, 0.0));
    sun = vec4(dot(lamp, right), dot(lamp, up), -dot(lamp, forward), random.z);
}
#else
uniform sampler2D billows;  // A heap of balls: its slope in x and y, its height, and smooth noise.
in vec2 corner, grain;
in float clearance;
flat in int shape;
flat in vec4 light_colour, shade_colour;
flat in vec4 sun;
out vec4 pixel;

const vec3 SOOT = vec3(0.2, 0.17, 0.18);

void main() {
    vec4 noise = texture(billows, grain);
    float outward = length(corner), near = max(1.0 - outward, 0.0);
    float blur = fwidth(corner.x) + fwidth(corner.y);
    float alpha = light_colour.a, progress = shade_colour.a;
    float cover, tone, hides = 1.0;  // What hides nothing adds its light to what is behind it.
    vec3 beyond = vec3(0.0);  // Fire is hotter and colder than its two colours.

    if (shape <= WISP) {
        float lumpy = shape == BILLOW ? 1.0 : 0.55;
        float body = near - 0.42 * (1.0 - mix(noise.a, noise.b, lumpy));
        float soft = shape == BILLOW ? 0.06 + 0.4 * progress * progress : shape == PLUME ? 0.22 : 0.7;
        if (shape == PLUME) body -= progress * (0.65 - noise.a);
        cover = smoothstep(0.0, soft + blur, body);
        vec2 slope = 0.6 * corner + 1.1 * lumpy * (noise.rg - 0.5);
        tone = 0.45 + 0.65 * dot(slope, sun.xy) + 0.2 * sun.z * (0.3 + near) + 0.5 * (noise.b - 0.65);
    } else if (shape == FIREBALL) {
        // It cools to soot from the outside, and its last heat lies in the folds.
        vec4 fine = texture(billows, 0.9 * grain + 0.09 * noise.rg + 0.1 * progress);
        float body = near - 0.33 * (1.0 - noise.b) - 0.3 * (0.7 - fine.a) - 0.7 * (1.0 - alpha) * noise.a;
        cover = smoothstep(0.0, 0.1 + blur, body);
        float folds = mix(noise.b - 0.6, 0.62 - noise.b, smoothstep(0.1, 0.4, progress));
        tone = 0.8 * body + 1.2 * folds + 1.3 * (fine.a - 0.5) + 0.7 * (0.62 - fine.b) + 0.56 - 0.6 * progress;
        hides = 1.0 - 0.35 * (1.0 - progress) * clamp(tone + 0.4, 0.0, 1.0);
        beyond = vec3(0.3, 0.3, 0.12) * max(tone - 0.7, 0.0);
        beyond += (SOOT * ambient - shade_colour.rgb) * clamp(-tone * 3.0 * progress, 0.0, 1.0);
    } else if (shape == TONGUE) {
        // Rising noise bends the flame, and tears more of it away towards the tip.
        vec4 fine = texture(billows, grain * vec2(1.6, 2.0) + vec2(0.16 * noise.a, 0.0));
        float height = 0.5 + 0.5 * corner.y, bent = corner.x + 1.2 * height * (noise.a - 0.5);
        float body = 1.0 - length(vec2(bent * (1.0 + 0.7 * height), corner.y));
        body -= (0.3 + 0.95 * height) * (1.05 - 0.35 * fine.b - 0.85 * fine.a) + 0.4 * (1.0 - alpha);
        cover = smoothstep(0.0, 0.12 + 0.4 * max(-corner.y, 0.0) + blur, body) * min(8.0 * near, 1.0);
        cover *= 0.85 * min(0.5 + 4.0 * progress, 1.0);
        tone = 1.8 * body - 0.1 - 0.2 * corner.y;
        hides = 0.9 - 0.35 * body;
        beyond = vec3(0.0, -0.22, -0.12) * (1.0 - clamp(2.2 * body, 0.0, 1.0));
    } else if (shape == GLOW) {
        cover = 0.6 * near * near * near;
        tone = near;
        hides = 0.15;
    } else if (shape == STAR) {
        float turn = atan(corner.y, corner.x + 1e-6) + TAU * sun.w;
        float ray = pow(abs(cos(3.0 * turn)), 24.0) * (0.7 + 0.3 * cos(5.0 * turn));
        float core = max(1.0 - outward / (0.42 + 0.56 * ray), 0.0);
        cover = min(2.6 * core * core + 0.7 * near * near, 1.0);
        tone = 2.0 * core;
        hides = 0.45;
    } else if (shape == CLOD) {
        float turn = TAU * sun.w + 9.0 * progress;
        vec2 spun = mat2(cos(turn), sin(turn), -sin(turn), cos(turn)) * corner;
        float body = 0.6 - max(max(abs(spun.x) + 0.3 * spun.y, -1.2 * spun.y), spun.y + 0.4 * spun.x);
        cover = smoothstep(0.0, blur, body);
        tone = spun.x > 0.3 * spun.y ? 0.8 : 0.15;
    } else if (shape == FROTH) {
        // As it ages, only the lace between the bubbles is left.
        float lace = 1.0 - 0.75 * noise.b + 0.5 * (noise.a - 0.5);
        float body = min(1.6 * near, 1.0) * (1.0 - 0.6 * progress) + lace - 1.0;
        cover = max(0.8 * smoothstep(0.0, 0.2 + blur, body) * min(6.0 * near, 1.0), 0.2 * near);
        tone = 0.5 + 2.0 * body;
    } else if (shape == STREAK) {
        cover = smoothstep(1.0, 0.3, abs(corner.x)) * (0.6 - 0.4 * corner.y);
        cover *= smoothstep(1.0, 0.8, abs(corner.y));
        tone = 1.0;
    } else {
        cover = 0.55 * smoothstep(0.0, 0.02 + blur, near) * pow(min(outward, 1.0), 14.0);
        tone = 1.0;
    }
    cover *= alpha * smoothstep(0.0, 0.4, clearance - 0.4 * (1.0 - noise.b));
    if (cover < 0.004) discard;
    vec3 colour = mix(shade_colour.rgb, light_colour.rgb, clamp(tone, 0.0, 1.0)) + beyond;
    pixel = vec4(max(colour, 0.0), hides) * cover;
}
#endif
