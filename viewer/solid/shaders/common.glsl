// Put before every shader. Positions are in metres, and colours are as they are shown, 0 to 1.

layout(std140) uniform Frame {
    mat4 projection;  // From a position relative to the eye.
    vec3 eye;     float seconds;
    vec3 right;   float focal_px;
    vec3 up;      float night;
    vec3 forward; float fog;
    vec3 to_sun;  float overcast;  // By night it points to the moon.
    vec3 ambient; float wind_mps;
    vec3 zenith;  float drift_m;
    vec3 middle;  float swell_m;
    vec3 horizon; float dusk;
    vec2 size_px;
};

vec4 project(vec3 position) {
    return projection * vec4(position - eye, 1.0);
}

// A surface of this daylight colour, under the sky and the sun. `sunlit` is 0 in a shadow.
vec3 lit(vec3 colour, vec3 normal, float sunlit) {
    float sky = 0.5 + 0.15 * normal.y + 0.25 * overcast;
    float sun = max(dot(normal, to_sun), 0.0) * 0.55 * (1.0 - 0.8 * overcast) * sunlit;
    return colour * ambient * (sky + sun);
}

// How much of something at this position the air hides, from 0 to 1.
float haze_at(vec3 position) {
    return 1.0 - exp(-distance(position, eye) / mix(9000.0, 900.0, fog));
}

vec3 hazed(vec3 colour, vec3 position) {
    return mix(colour, horizon, haze_at(position));
}
