// Places a particle's quad and lights its two colours. The fragment stage gives it its shape.

// In the order of ParticleShape.
const int BILLOW = 0, PLUME = 1, WISP = 2, FIREBALL = 3, TONGUE = 4, GLOW = 5, STAR = 6, CLOD = 7;
const int FROTH = 8, BUBBLE = 9, STREAK = 10, RING = 11;

#ifdef VERTEX
in vec4 place;   // Its position and radius.
in vec4 tail;    // Where it was a moment ago, and the height of the ground or sea beneath it.
in vec4 state;   // Its shape, opacity and progress, and a random number.
in vec4 bright;  // Its lit colour, and 1 if it shines.
in vec3 dark;    // Its shade.

out vec2 corner, grain;
out float clearance;
flat out int shape;
flat out vec4 light_colour, shade_colour, sun;

// A strip that holds the unit circle in less area than a square.
const vec2 OCTAGON[8] = vec2[](vec2(-0.414, -1), vec2(0.414, -1), vec2(-1, -0.414), vec2(1, -0.414),
                               vec2(-1, 0.414), vec2(1, 0.414), vec2(-0.414, 1), vec2(0.414, 1));

void main() {
    shape = int(state.x);
    corner = OCTAGON[gl_VertexID] * (shape <= FIREBALL ? 0.94 : 1.0);
    vec3 centre = place.xyz, sight = centre - eye;
    float range = length(sight), radius = max(place.w, 0.9 * dot(sight, forward) / focal_px);
    float alpha = state.y * place.w / radius;  // One smaller than a pixel is fainter instead.
    if (shape != FROTH) alpha *= smoothstep(0.9, 2.6, range / radius);
    if (shape <= FIREBALL) radius *= shape == PLUME ? 1.3 : 1.2;  // Noise eats into the rim.

    vec3 across = right * radius, along = up * radius;
    float nearer = min(0.7 * radius, 0.5 * range);  // So that it wraps what it touches.
    vec4 random = random4(int(state.w * 65536.0));
    grain = random.xy + corner * (shape == PLUME ? vec2(0.27, 0.15) : vec2(0.21));
    grain.y -= 0.12 * state.z;
    if (shape == STREAK) {
        vec3 path = (tail.xyz - centre) * 0.5 + up * 1e-3;
        across = normalize(cross(path, sight)) * min(radius, 0.002 * range + range / focal_px);
        along = path + normalize(path) * radius;
        centre += path;
    } else if (shape == FROTH) {
        across = vec3(1.6 * radius, 0.0, 0.0);
        along = vec3(0.0, 0.0, 1.2 * radius);
        grain = (centre + across * corner.x + along * corner.y).xz / vec2(44.0, 22.0);
        nearer = 0.002 * range;
    } else if (shape == TONGUE) {
        // It stands upright, but leans back from an eye that is overhead.
        vec3 upright = normalize(vec3(0.0, 1.0, 0.0) + 0.6 * up * abs(forward.y));
        across = normalize(cross(sight, upright)) * radius;
        along = upright * radius * 1.5;
        grain = random.xy + corner * vec2(0.17, 0.1) - vec2(0.0, fract(0.3 * seconds));
    }
    vec3 position = centre + across * corner.x + along * corner.y;
    clearance = (position.y - tail.w) / radius - 0.6 * forward.y + 0.15;
    gl_Position = alpha < 0.02 ? NOWHERE : project(eye + (position - eye) * (1.0 - nearer / range));

    vec3 light = bright.rgb, shade = dark;
    if (bright.a > 0.0) {
        alpha *= 1.0 - haze_at(centre) * haze_at(centre);
    } else {
        vec3 fire = firelight(centre, vec3(0.0, -0.5, 0.0));
        light = hazed(light * (skylight + 0.8 * sunlight + 0.2 * fire) + 0.06 * fire, centre);
        shade = hazed(shade * (skylight + 0.45 * sunlight + 0.2 * fire) + 0.14 * fire, centre);
    }
    light_colour = vec4(light, alpha);
    shade_colour = vec4(shade, state.z);
    vec3 lamp = soft_light();
    sun = vec4(dot(lamp, right), dot(lamp, up), -dot(lamp, forward), random.z);
}
#else
uniform sampler2D billows;  // A heap of balls: its slope in x and y, its height, and smooth noise.

in vec2 corner, grain;  // Across the quad from -1 to 1, and in `billows`.
in float clearance;     // Above the ground, in radii.
flat in int shape;
flat in vec4 light_colour, shade_colour;  // With its opacity, and with its progress.
flat in vec4 sun;                         // As seen from the eye, and a random number.
out vec4 pixel;                           // Premultiplied by alpha.

vec3 toned(float tone) {
    return mix(shade_colour.rgb, light_colour.rgb, clamp(tone, 0.0, 1.0));
}
#endif
