// The sea's surface, as a disc round the eye. It never rises above y = 0.
// What lies under it has already been tinted by `hazed`. DETAILED is 0 for open water, which
// needs neither the depth nor the fires.

// Four trains of waves: their directions, and their numbers to the metre.
const vec4 WAVE_X = vec4(0.96, 0.6, -0.75, 0.2), WAVE_Z = vec4(0.28, -0.8, -0.66, 0.98);
const vec4 SWELL = 1.0 / vec4(61.0, 37.0, 23.0, 17.0), CHOP = 1.0 / vec4(6.1, 9.7, 3.7, 2.3);

// Nearly a sine, of whole turns, and far cheaper.
vec4 wave(vec4 turns) {
    vec4 place = fract(turns) * 2.0 - 1.0;
    return 4.0 * place * (abs(place) - 1.0);
}

vec4 swell_turns(vec2 xz, float time_s) {
    vec4 bend = wave(xz.yxyx / vec4(173, 131, 97, 79) + xz.xyxy / vec4(419, -283, 211, -149));
    return (WAVE_X * xz.x + WAVE_Z * xz.y) * SWELL + 0.3 * bend - fract(time_s * sqrt(SWELL));
}

// A train fades out as it gets too fine to draw.
vec4 resolved(vec4 numbers, float pixel_m) {
    return clamp(1.2 - 4.0 * pixel_m * numbers, 0.0, 1.0);
}

// Copies of uniforms, which a fragment shader reads very slowly on llvmpipe.
#ifdef VERTEX
out
#else
in
#endif
Sea {
    flat vec4 sun;  // The direction to it, and swell_m.
    flat vec3 under_eye;  // The eye's x and z, and the seconds.
    flat vec3 deep, shallow, foam, glint;
} sea;

#ifdef VERTEX
uniform vec3 shallow_water;

in vec2 spoke;  // From the point under the eye.
out vec3 offset;
out vec4 air;  // The haze's colour and thickness.
out vec3 mirror;  // The sky that the water reflects.

void main() {
    vec3 position = vec3(eye.x + spoke.x, 0.0, eye.z + spoke.y);
    float near = fade_out(40.0, 160.0, distance(position, eye));
    if (near > 0.0) {
        float height = dot(wave(swell_turns(position.xz, seconds)), vec4(0.45, 0.3, 0.15, 0.1));
        float deep = smoothstep(0.0, 9.0, -land_height(position.xz));
        position.y = 0.6 * swell_m * (height - 1.0) * near * deep;
    }
    offset = position - eye;
    vec3 sight = normalize(offset);
    float haze = haze_at(position);
    air = vec4(air_colour(sight, haze), haze);
    mirror = sky_colour(normalize(vec3(sight.x, 0.1 - sight.y, sight.z)));
    gl_Position = project(position);
    gl_Position.z -= 1.2e-6 * gl_Position.w;  // Far off, depth cannot part it from its bed.

    sea.sun = vec4(to_sun, swell_m);
    sea.under_eye = vec3(eye.xz, seconds);
    sea.deep = deep_water;
    sea.shallow = shallow_water;
    sea.foam = skylight + 0.8 * sunlight;
    sea.glint = sunlight * (1.0 - overcast) * (1.0 + night) * fade_out(0.6, 1.0, fog);
}
#else
in vec3 offset;
in vec4 air;
in vec3 mirror;
out vec4 pixel;

void main() {
    vec2 xz = offset.xz + sea.under_eye.xy;
    vec3 sight = normalize(offset);
    float pixel_m = length(fwidth(offset.xz)), time_s = sea.under_eye.z;

    vec4 turns = swell_turns(xz, time_s), heights = wave(turns);
    vec4 swell = wave(turns + 0.25 + 0.1 * heights.yzwx) * resolved(SWELL, pixel_m);
    vec4 ripples = (WAVE_Z * xz.x - WAVE_X * xz.y) * CHOP + 0.45 * heights + 0.3 * heights.wxyz;
    vec4 chop = wave(ripples - fract(time_s * sqrt(CHOP))) * resolved(CHOP, pixel_m);
    vec2 slope = 0.7 * swell * mat2x4(WAVE_X, WAVE_Z) + 1.2 * chop * mat2x4(WAVE_Z, -WAVE_X);
    vec3 normal = normalize(vec3(slope.x, 19.0 / (0.4 + sea.sun.w), slope.y));

    float grazing = 1.0 - clamp(-dot(sight, normal), 0.0, 1.0);
    float reflected = 0.04 + 0.7 * grazing * grazing * grazing * grazing * grazing;
    vec3 water = mix(sea.deep, sea.shallow, 0.28 + 0.03 * dot(swell, vec4(1.0)));
    float crest = dot(swell, vec4(0.4)) + dot(chop, vec4(0.4)), edge = 0.04 + fwidth(crest);
    water = mix(water, sea.shallow, 0.17 * smoothstep(-edge, edge, crest - 0.6));
    water *= 0.93 + 0.07 * smoothstep(-edge, edge, crest + 0.35);
    vec4 colour = vec4(water, 1.0) * 0.5;

    // Surf runs up the beach, and a gale tears foam from the crests.
    float foam = smoothstep(0.0, 0.25, dot(swell, vec4(0.25)) - 1.35 + 0.5 * sea.sun.w);
    foam *= fade_out(0.15, 0.5, abs(dot(chop, vec4(1.0)) - 0.5));
    if (DETAILED > 0.0) {
        float depth_m = -land_height(xz), blur = 0.05 + 0.05 * pixel_m;
        float ragged_m = depth_m + 0.1 * dot(chop, vec4(1.0)) + 0.3 * heights.z;
        float lap = wave(vec4(0.38 * ragged_m + fract(0.17 * time_s))).x - 0.45 - 0.12 * ragged_m;
        foam = max(foam * smoothstep(2.0, 9.0, depth_m), 0.8 * smoothstep(0.0, 3.0 * blur, lap));
        foam = max(foam, fade_out(0.6 - blur, 0.6 + blur, ragged_m));
        colour = mix(colour, vec4(sea.shallow, 1.0) * 0.6, fade_out(3.0, 20.0, depth_m));
    }
    colour = mix(colour, vec4(mirror, 1.0), reflected);
    colour = mix(colour, vec4(sea.foam, 1.0), 0.9 * foam / (1.0 + 0.04 * pixel_m));

    // The sun's path is made of sharp glints nearby, which merge into a sheen far off.
    vec3 bounce = reflect(sight, normal), miss = (bounce - sea.sun.xyz) * vec3(1.0, 0.45, 1.0);
    float aim = dot(miss, miss), rough = min(0.06 * pixel_m, 1.0);
    float glitter = mix(fade_out(0.0015, 0.003, aim), 0.8 / (1.0 + 300.0 * aim), rough);
    colour.rgb += sea.glint * (glitter + 0.3 / (1.0 + 30.0 * aim));
    if (DETAILED > 0.0) {
        vec3 by_fire = firelight(vec3(xz.x, 0.0, xz.y), normalize(normal * vec3(4.0, 1.0, 4.0)));
        colour.rgb += 0.3 * by_fire;
    }
    pixel = mix(colour, vec4(air.rgb, 1.0), air.a);
}
#endif
