// Trails and lightning: strips that turn about their length to face the eye.

#ifdef VERTEX
in vec4 start, end;  // A position and a width.
in vec4 start_way, end_way;  // The line's direction there, and its opacity.
in vec4 paint;  // A colour, and 1 if it shines.
out float across;
out vec4 colour;

void main() {
    vec2 corner = quad_corner();
    vec4 point = corner.y < 0.0 ? start : end, way = corner.y < 0.0 ? start_way : end_way;
    vec3 sight = point.xyz - eye, side = cross(way.xyz, sight) + vec3(0.0, 0.0, 1e-4);
    float range = length(sight), width = max(point.w, 1.3 * range / focal_px);
    float alpha = way.w * sqrt(point.w / width) * smoothstep(4.0, 22.0, range / point.w);
    vec3 seen = mix(hazed(paint.rgb * ambient, point.xyz), paint.rgb, paint.a);
    colour = vec4(seen, 1.0 - 0.5 * paint.a) * alpha;
    across = corner.x;
    gl_Position = project(point.xyz + normalize(side) * width * corner.x);
}
#else
in float across;
in vec4 colour;
out vec4 pixel;

void main() {
    pixel = colour * fade_out(0.1, 1.0, abs(across));
}
#endif
