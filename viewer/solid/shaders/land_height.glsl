// The height of the land, as viewer/picture/land.py gives it. Load a program that uses this with
// load_land_program, which defines the constants in capitals.

uniform sampler2D land_country;  // A height, and the size of the bumps on it.
uniform sampler2D land_bumps;    // A bump and a tint.
uniform sampler2D land_strip;    // Beside the line: its original ground, the craters' rise, the burn.

layout(std140) uniform LandSize {
    float land_length_m;
    float land_step_m;
};

vec4 land_table(sampler2D table, vec2 entry) {
    return textureLod(table, (entry + 0.5) / vec2(textureSize(table, 0)), 0.0);
}

float land_asinh(float value) {
    return sign(value) * log(abs(value) + sqrt(value * value + 1.0));
}

// One look-up, without the bumps and the craters. It is close enough for the depth of the sea.
vec2 countryside_at(vec2 xz) {
    float on_map = clamp(xz.x, 0.0, land_length_m);
    float along_m = on_map + SPREAD_M * land_asinh((xz.x - on_map) / SPREAD_M);
    float row = SIDE_ROWS + SPREAD_M / ROW_STEP_M * land_asinh(xz.y / SPREAD_M);
    return land_table(land_country, vec2(END_COLUMNS + along_m / land_step_m, row)).xy;
}

// The height, how much of it is a crater's or a mound's, the burn, and a tint from about -2 to 2.
vec4 land_at(vec2 xz) {
    float point = clamp(xz.x, 0.0, land_length_m) / SPACING_M;
    float page = floor(point / PAGE_POINTS);
    float row = min(land_asinh(abs(xz.y) / ROW_SCALE_M) * ROW_SCALE_M / SPACING_M, STRIP_ROWS - 1.0);
    vec3 strip = land_table(land_strip, vec2(point - page * PAGE_POINTS, row + page * STRIP_ROWS)).xyz;
    vec2 country = countryside_at(xz);
    vec2 bump = land_table(land_bumps, mod(xz / BUMP_SPACING_M, BUMP_POINTS)).xy;
    float away = smoothstep(VERGE_START_M, VERGE_END_M, abs(xz.y));
    return vec4(mix(strip.x, country.x + country.y * bump.x, away) + strip.y, strip.yz, bump.y);
}

// Below 0 it is the seabed.
float land_height(vec2 xz) {
    return land_at(xz).x;
}
