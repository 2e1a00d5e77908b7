// The land. Each triangle is lit by its own normal.

uniform vec3 palette[9];
uniform float snow_line_m;

#define SHALLOWS palette[0]
#define SAND palette[1]
#define LOW_GRASS palette[2]
#define HIGH_GRASS palette[3]
#define WOODS palette[4]
#define DARK_ROCK palette[5]
#define PALE_ROCK palette[6]
#define SOIL palette[7]
#define SNOW palette[8]

#ifdef VERTEX

uniform vec3 detail;  // LevelOfDetail's above_m, fineness and line_fineness.

in vec2 corner;  // In cells, from 0 to 8.
in vec3 square;  // The patch's x and z, and the width of its cells.

out vec3 offset;  // From the eye.
out vec4 ground;  // As land_at gives it.

// From 0 where this level's cells are wanted, to 1 where the next level takes over.
float coarseness(vec2 xz) {
    float distance_m = length(vec3(xz - eye.xz, detail.x));
    float wanted_m = min(distance_m / detail.y, max(distance_m / detail.z, abs(xz.y) / 8.0));
    return smoothstep(1.4, 1.98, wanted_m / square.z);
}

void main() {
    // A vertex that the next level lacks sinks onto that level's edge, so nothing pops.
    vec2 xz = square.xy + corner * square.z;
    vec2 to_next = mod(corner, 2.0) * square.z;
    float coarse = coarseness(xz);
    // On a patch's rim it then joins its neighbour, so the two levels meet without a crack.
    if (coarse == 1.0 && any(equal(mod(corner, 8.0), vec2(0.0)))) {
        xz -= to_next;
        to_next = vec2(0.0);
    }
    ground = land_at(xz);
    if (to_next != vec2(0.0)) {
        ground = mix(ground, 0.5 * (land_at(xz - to_next) + land_at(xz + to_next)), coarse);
    }
    vec3 position = vec3(xz.x, ground.x, xz.y);
    offset = position - eye;
    gl_Position = project(position);
}

#else

in vec3 offset;
in vec4 ground;

out vec4 colour;

float ramp(float start, float end, float value) {
    return clamp((value - start) / (end - start), 0.0, 1.0);
}

void main() {
    vec3 normal = normalize(cross(dFdx(offset), dFdy(offset)));
    normal *= sign(normal.y);
    float dug_m = ground.y, burn = ground.z, tint = ground.w;
    float height_m = ground.x - dug_m;
    float ragged_m = height_m * (1.0 + 0.05 * tint);

    vec3 cover = mix(LOW_GRASS, HIGH_GRASS, ramp(20.0, 320.0, height_m));
    cover = mix(cover, WOODS, 0.55 * ramp(-1.2, 1.8, tint));
    cover = mix(mix(SHALLOWS, SAND, ramp(-12.0, 0.0, height_m)), cover, ramp(2.6, 3.2, ragged_m));
    vec3 rock = mix(DARK_ROCK, PALE_ROCK, abs(fract(height_m / 70.0) * 2.0 - 1.0));
    float snow = ramp(0.0, 12.0, ragged_m - snow_line_m);
    cover = mix(cover, SNOW, snow);
    cover = mix(cover, rock, ramp(0.86, 0.78, normal.y + 0.08 * snow));
    cover = mix(cover, SOIL, ramp(0.1, 1.0, abs(dug_m)));
    cover = mix(cover, SOIL * 0.35, burn * (0.72 - 0.3 * ramp(0.3, 3.0, abs(dug_m))));
    colour = vec4(hazed(lit(cover, normal, 1.0), offset + eye), 1.0);
}

#endif
