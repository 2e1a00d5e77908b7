// Put before every shader. Positions are in metres, and colours are as they are shown, 0 to 1.

const int MAX_FIRES = 6;
const float HAZE_END_M = 16000.0;
const float OPAQUE_DEPTH_M = 24.0;  // Nothing deeper in the sea shows.
const float TAU = 6.2831853;

layout(std140) uniform Frame {
    mat4 projection;  // From a position relative to the eye.
    vec3 eye;       float seconds;
    vec3 right;     float focal_px;
    vec3 up;        float night;
    vec3 forward;   float fog;
    vec3 to_sun;    float overcast;  // By night it points to the moon.
    vec3 ambient;   float wind_mps;
    vec3 zenith;    float drift_m;
    vec3 middle;    float swell_m;
    vec3 horizon;   float dusk;
    vec3 sunlight;  float sight_m;
    vec3 skylight;  float fire_count;
    vec3 sun_glow;  float sunshine;  // What the sun adds to the sky, and its strength from 0 to 1.
    vec3 deep_water;
    vec2 size_px;
    vec4 fires[MAX_FIRES];  // The position of each, and the distance at which its light is half.
};

// Eases from 1 at `start` down to 0 at `end`. smoothstep is undefined with its edges reversed.
float fade_out(float start, float end, float value) {
    return 1.0 - smoothstep(start, end, value);
}

vec4 project(vec3 position) {
    return projection * vec4(position - eye, 1.0);
}

// A surface of this daylight colour, under the sky and the sun. `sunlit` is 0 in a shadow.
vec3 lit(vec3 colour, vec3 normal, float sunlit) {
    float facing = max(dot(normal, to_sun) * 0.9 + 0.1, 0.0);
    // The eye sees less colour by moonlight.
    colour = mix(colour, vec3(dot(colour, vec3(0.3, 0.55, 0.15))), 0.5 * night + 0.15 * overcast);
    return colour * (skylight * (0.84 + 0.16 * normal.y) + sunlight * facing * sunlit);
}

// Where the light of the sun and the sky together comes from, for clouds and smoke.
vec3 soft_light() {
    return normalize(to_sun * sunshine + vec3(0.0, 0.65, 0.0));
}

// The light that fires and explosions throw on a surface.
vec3 firelight(vec3 position, vec3 normal) {
    float total = 0.0;
    for (int i = 0; i < int(fire_count); i++) {
        vec3 to_fire = fires[i].xyz - position;
        float squared = dot(to_fire, to_fire) + 0.01, reach = fires[i].w * fires[i].w;
        float facing = max(0.3 + 0.7 * dot(normal, to_fire) * inversesqrt(squared), 0.0);
        float near = max(1.1 * reach / (reach + 0.41 * squared) - 0.1, 0.0);  // 0 at 5 reaches.
        total += facing * near * near;
    }
    return vec3(2.6, 1.0, 0.08) * total / (1.0 + 0.6 * total);
}

// The sky's colour at the horizon, in this direction.
vec3 horizon_colour(vec3 direction) {
    float sunward = 0.5 + 0.5 * dot(direction, to_sun);
    float squared = sunward * sunward;
    vec3 colour = mix(horizon, middle, 0.6 * dusk * sunshine * (1.0 - squared));
    return colour + sun_glow * squared * squared * squared;
}

vec3 sky_colour(vec3 direction) {
    float height = max(direction.y, 0.0);
    vec3 above = mix(middle, zenith, smoothstep(0.04, 0.6, height));
    float low = 1.0 / (1.0 + 7.0 * height);
    return mix(above, horizon_colour(direction), low * low);
}

// How much of something at this position the air hides, from 0 to 1. The air thins with height.
float haze_at(vec3 position) {
    float range = distance(position, eye);
    float thinning = 1.0 + max(position.y + eye.y, 0.0) / 2200.0;
    float edge = range / HAZE_END_M;
    return 1.0 - exp(-range / (sight_m * thinning)) * max(1.0 - edge * edge * edge, 0.0);
}

// Thin haze is blue, and thick haze is the colour of the sky behind it.
vec3 air_colour(vec3 direction, float haze) {
    return mix(middle, sky_colour(direction), 0.35 + 0.65 * max(haze, fog));
}

// A colour as it is seen through the air, and through the sea if it lies in it.
vec3 hazed(vec3 colour, vec3 position) {
    float haze = haze_at(position), clear = clamp(1.0 + position.y / OPAQUE_DEPTH_M, 0.0, 1.0);
    return mix(deep_water, mix(colour, air_colour(normalize(position - eye), haze), haze), clear);
}

// A surface as it is seen: under the sky, the sun and any fires, and through the haze.
vec3 shaded(vec3 colour, vec3 normal, vec3 position, float sunlit) {
    vec3 by_fire = mix(colour, vec3(0.4), 0.4) * firelight(position, normal);
    return hazed(lit(colour, normal, sunlit) + by_fire, position);
}
