// Rain or snow. Each drop is fixed in a box of air that repeats all round the eye.

uniform bool snow;

#ifdef VERTEX
out vec2 corner;
flat out vec4 colour;

void main() {
    vec4 random = random4(gl_InstanceID);
    float box_m = 40.0 * exp2(float(gl_InstanceID % 3) * 1.3);
    float fall_mps = (snow ? 3.0 : 30.0) * (0.8 + 0.4 * random.w);
    vec3 position = random.xyz * box_m + vec3(drift_m, -fall_mps * seconds, 0.0);
    if (snow) position.xz += 0.7 * sin(seconds * (1.0 + random.wx) + 90.0 * random.yw);
    vec3 offset = mod(position - eye - forward * 0.35 * box_m, box_m) - 0.5 * box_m;
    float inside = fade_out(0.38, 0.5, length(offset) / box_m);
    offset += forward * 0.35 * box_m;

    float range = length(offset), wanted = box_m * (snow ? 0.0013 : 0.00032);
    float radius = max(wanted, 0.9 * range / focal_px);
    vec3 path = normalize(vec3(wind_mps, -fall_mps, 0.0)), across = normalize(cross(path, offset));
    vec3 along = snow ? cross(offset / range, across) * radius : path * box_m * 0.014;
    float alpha = inside * smoothstep(0.04, 0.14, range / box_m) * wanted / radius;
    colour = vec4(ambient, 1.0) * (snow ? vec4(1.0) : vec4(0.47, 0.5, 0.53, 0.55)) * alpha;
    corner = quad_corner();
    vec3 place = eye + offset + across * radius * corner.x + along * corner.y;
    gl_Position = alpha > 0.0 ? project(place) : NOWHERE;
}
#else
in vec2 corner;
flat in vec4 colour;
out vec4 pixel;

void main() {
    pixel = colour * fade_out(0.45, 1.0, length(corner));
}
#endif
