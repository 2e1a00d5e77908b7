// Instance 0 is the sun or the moon with its halo, and the others are stars.

uniform vec4 disc;  // Its direction, and its opacity.
uniform bool sun_up;

const float HALO = 7.0;  // In radii of the disc.

#ifdef VERTEX
out vec2 corner;
out float elevation;
flat out vec4 star;

void main() {
    vec4 random = random4(gl_InstanceID);
    float level = sqrt(1.0 - random.x * random.x), turn = TAU * random.y;
    vec3 direction = vec3(level * cos(turn), random.x, level * sin(turn));
    float wanted = 0.0011 + 0.0017 * pow(random.z, 6.0), radius = max(wanted, 1.3 / focal_px);
    float twinkle = 0.82 + 0.18 * sin(seconds * (1.5 + 3.0 * random.w) + 40.0 * random.w);
    float glow = night * (1.0 - overcast) * twinkle * smoothstep(0.0, 0.2, direction.y);
    star = vec4(mix(vec3(1.0, 0.93, 0.8), vec3(0.8, 0.9, 1.0), random.w), 1.0);
    star *= glow * (0.3 + 0.7 * random.z) * wanted / radius;
    if (gl_InstanceID == 0) {
        direction = disc.xyz;
        radius = HALO * (0.024 + 0.01 * dusk);
        star = vec4(-1.0);
    }
    corner = quad_corner();
    vec3 across = normalize(vec3(-direction.z, 0.0, direction.x));
    direction += (across * corner.x + cross(across, direction) * corner.y) * radius;
    elevation = direction.y;
    gl_Position = project(eye + direction * 19000.0);
}
#else
in vec2 corner;
in float elevation;
flat in vec4 star;
out vec4 pixel;

const vec3 CRATERS[4] = vec3[](
    vec3(-0.3, 0.35, 0.3), vec3(0.38, 0.1, 0.2), vec3(-0.05, -0.45, 0.24), vec3(0.3, 0.58, 0.11));

void main() {
    float outward = length(corner), near = max(1.0 - outward, 0.0), blur = fwidth(outward) * HALO;
    pixel = star * min(2.0 * near, 1.0);
    if (star.a < 0.0) {
        vec3 colour = mix(vec3(1.0, 1.0, 0.95), vec3(1.0, 0.93, 0.7), dusk);
        vec3 halo = mix(vec3(0.5, 0.45, 0.3), vec3(0.6, 0.36, 0.12), dusk);
        if (!sun_up) {
            colour = vec3(0.95, 0.95, 0.9);
            halo = vec3(0.17, 0.21, 0.28);
            for (int i = 0; i < 4; i++) {
                float rim = distance(corner * HALO, CRATERS[i].xy) - CRATERS[i].z;
                colour -= vec3(0.13, 0.11, 0.05) * fade_out(-blur, blur, rim);
            }
        }
        float cover = fade_out(-blur, blur, outward * HALO - 1.0);
        pixel = mix(vec4(halo * near * near * near, 0.0), vec4(colour, 1.0), cover);
        pixel *= disc.a * smoothstep(-0.004, 0.02, elevation);
    }
}
#endif
