// The land. Each triangle is lit by its own normal. The painter defines the climate's colours.

const float RELIEF = 1.6;  // Slopes are lit as if they were this much steeper.

#ifdef VERTEX

uniform vec3 detail;  // LevelOfDetail's above_m, fineness and line_fineness.
uniform float woods_shift, cloud_level;

in vec2 corner;  // In cells, from 0 to 8.
in vec3 square;  // The patch's x and z, and the width of its cells.

out vec4 offset;  // From the eye. The last is a height for lighting, which makes facets stand out.
out vec4 ground;  // As land_at gives it.
out float wooded;  // There are woods above 0.

// The terms of shaded(), since reading uniforms for each fragment is slow on llvmpipe.
out vec3 from_sky, from_sun, from_air;
flat out vec4 sun;  // The way to it, and how grey its light makes colours.
flat out vec3 deep;

// How wide a cell should be here.
float wanted_cell_m(vec2 xz) {
    float distance_m = length(vec3(xz - eye.xz, detail.x));
    return min(distance_m / detail.y, max(distance_m / detail.z, abs(xz.y) / 8.0));
}

// A fixed number from -1 to 1 for each point of the finest grid.
float facet_tilt(vec2 xz) {
    uvec2 point = uvec2(ivec2(round(xz / SPACING_M)));
    uint bits = point.x * 0x9E3779B9u ^ point.y * 0x85EBCA6Bu;
    bits = (bits ^ bits >> 15) * 0x7FEB352Du;
    return float(bits >> 16) / 32768.0 - 1.0;
}

// A facet's tilt, the map of the woods, and the map of the clouds' shadows.
vec3 markings_at(vec2 xz) {
    vec2 woods = xz / WOODS_SPACING_M + woods_shift;
    vec2 clouds = (xz.yx - vec2(0.0, drift_m + BREEZE_MPS * seconds)) / 21.0;
    return vec3(facet_tilt(xz), land_table(land_bumps, mod(woods, BUMP_POINTS)).x,
                land_table(land_bumps, mod(clouds, BUMP_POINTS)).x);
}

void main() {
    // A vertex that the next level lacks sinks onto that level's edge, so nothing pops.
    vec2 xz = square.xy + corner * square.z;
    vec2 to_next = mod(corner, 2.0) * square.z;
    float coarse = smoothstep(1.48, 1.99, wanted_cell_m(xz) / square.z);
    // On a patch's rim it then joins its neighbour, so the two levels meet without a crack.
    if (coarse == 1.0 && any(equal(mod(corner, 8.0), vec2(0.0)))) {
        xz -= to_next;
        to_next = vec2(0.0);
    }
    ground = land_at(xz);
    vec3 marks = markings_at(xz);
    if (to_next != vec2(0.0)) {
        ground = mix(ground, 0.5 * (land_at(xz - to_next) + land_at(xz + to_next)), coarse);
        marks = mix(marks, 0.5 * (markings_at(xz - to_next) + markings_at(xz + to_next)), coarse);
    }
    vec3 position = vec3(xz.x, ground.x, xz.y);
    offset.xyz = position - eye;
    offset.w = RELIEF * offset.y + 0.04 * marks.x * max(wanted_cell_m(xz), 2.0);
    float room_m = min(abs(xz.y) - 0.7 * WOODS_FROM_M, TREE_LINE_M - ground.x);
    wooded = min(marks.y - WOODS_LEVEL, room_m / 160.0);
    float haze = haze_at(position);
    vec3 by_fire = firelight(position, vec3(0.0, 1.0, 0.0));
    from_sky = (skylight + by_fire) * (1.0 - haze);
    float clouded = smoothstep(0.0, 0.35, marks.z - cloud_level);
    from_sun = sunlight * (1.0 - haze) * (1.0 - 0.62 * clouded * (1.0 - overcast));
    // The farthest ranges take the very colour of the sky behind them, so the mesh can end there.
    vec3 direction = normalize(offset.xyz);
    float far = smoothstep(0.6 * HAZE_END_M, HAZE_END_M, length(offset.xyz));
    from_air = mix(air_colour(direction, haze), sky_colour(direction), far) * haze;
    from_air += 0.1 * by_fire * (1.0 - haze);
    sun = vec4(to_sun, 0.5 * night + 0.15 * overcast);
    deep = deep_water;
    gl_Position = project(position);
}

#else

in vec4 offset;
in vec4 ground;
in float wooded;
in vec3 from_sky, from_sun, from_air;
flat in vec4 sun;
flat in vec3 deep;

out vec4 colour;

float ramp(float start, float end, float value) {
    return clamp((value - start) / (end - start), 0.0, 1.0);
}

// Where the value passes 0, with an edge one pixel wide.
float past(float value, float per_pixel) {
    return clamp(0.5 + value / per_pixel, 0.0, 1.0);
}

void main() {
    vec3 normal = normalize(cross(dFdx(offset.xwz), dFdy(offset.xwz)));
    float dug_m = abs(ground.y), tint = ground.w, tint_px = fwidth(tint) + 1e-4;
    float height_m = ground.x - ground.y;
    float ragged_m = height_m * (1.0 + 0.06 * tint), ragged_px = fwidth(ragged_m) + 1e-3;

    vec3 cover = mix(LOW_GRASS, HIGH_GRASS, ramp(20.0, 320.0, height_m));
    cover = mix(cover, SCRUB, 0.4 * past(tint - 0.55, tint_px));
    cover = mix(cover, SAND, 0.14 * past(-0.7 - tint, tint_px));
    cover = mix(cover, WOODS, 0.85 * WOODS_DENSITY * ramp(0.0, WOODS_EDGE, wooded + 0.03 * tint));
    vec3 shore = mix(SHALLOWS, SAND, ramp(-10.0, 0.0, height_m));
    cover = mix(shore, cover, past(ragged_m - 2.6, ragged_px));
    float snow = past(ragged_m - SNOW_LINE_M, ragged_px);
    // Rock shows on steep facets, and on gentler ones towards the snow.
    float bare = 0.1 * ramp(0.55, 1.0, height_m / SNOW_LINE_M) * (1.0 - snow) - 0.03 * snow;
    vec3 rock = mix(DARK_ROCK, PALE_ROCK, ramp(-1.5, 1.5, tint));
    cover = mix(mix(cover, SNOW, snow), rock, ramp(0.76, 0.68, normal.y - bare));

    float rough = 2.0 * (normal.x + normal.z) * ground.z * (1.0 - ground.z);
    cover = mix(cover, SOIL * 0.42, 0.7 * ramp(0.35, 0.65, ground.z + rough));
    cover = mix(cover, mix(SOIL, PALE_ROCK, 0.4 * ramp(1.0, 6.0, dug_m)), ramp(0.3, 1.2, dug_m));

    cover = mix(cover, vec3(dot(cover, vec3(0.3, 0.55, 0.15))), sun.w);
    float facing = max(dot(normal, sun.xyz) * 0.9 + 0.1, 0.0);
    vec3 seen = cover * (from_sky * (0.7 + 0.3 * normal.y) + from_sun * facing) + from_air;
    colour = vec4(mix(deep, seen, ramp(-OPAQUE_DEPTH_M, 0.0, ground.x)), 1.0);
}

#endif
