// Solid clouds. Each is a heap of balls, which shrink out of the way of the eye.

uniform vec3 cloud_lit, cloud_shade;

#ifdef VERTEX
in vec3 normal;
in vec4 ball;  // Its centre and radius, in a cloud of radius 1.
in vec4 place;  // The middle of the cloud's base, and its radius.
in vec2 shape;  // Its turn, and its height against its width.
out vec3 position;
out vec3 colour;
out float contrast;

void main() {
    mat3 turned = mat3(cos(shape.x), 0, sin(shape.x), 0, 1, 0, -sin(shape.x), 0, cos(shape.x));
    vec3 scale = place.w * vec3(1.0, shape.y, 1.0), centre = place.xyz + turned * ball.xyz * scale;
    float radius = ball.w * smoothstep(0.6, 2.2, distance(centre, eye) / (ball.w * place.w));
    vec3 facing = turned * normal;
    position = centre + facing * radius * scale;
    float height = (position.y - place.y) / scale.y;
    position.y -= 0.88 * min(height, 0.0) * scale.y;

    // It is lit mostly as one mass, and it glows when the sun is behind it.
    vec3 sight = normalize(position - eye);
    vec3 mass = normalize(0.25 * facing + (position - place.xyz) / scale * vec3(1.0, 1.5, 1.0));
    float sunward = (dot(mass, to_sun) + 0.55 * dot(sight, to_sun)) * sunshine;
    float bright = 0.45 + 0.4 * sunward + 0.1 * facing.y + 0.9 * clamp(height, -0.1, 0.3);
    float haze = haze_at(position);
    haze *= mix(0.55, 1.0, max(haze, fog));
    colour = mix(cloud_shade, cloud_lit, clamp(bright, 0.0, 1.0));
    colour = mix(colour, sky_colour(sight), haze);
    contrast = (1.0 - haze) * (1.0 - 0.5 * overcast);
    gl_Position = project(position);
    position -= eye;
}
#else
in vec3 position;
in vec3 colour;
in float contrast;
out vec4 pixel;

void main() {
    vec3 facet = normalize(cross(dFdx(position), dFdy(position)));
    float shade = 0.26 * contrast * (dot(facet, soft_light()) - 0.2);
    pixel = vec4(colour + (cloud_lit - cloud_shade) * shade, 1.0);
}
#endif
