// Helps to scatter many small things, each of which is a strip of four vertices.

// Four numbers from 0 up to 1.
vec4 random4(int key) {
    uvec4 bits = (uint(key) * 4u + uvec4(1u, 2u, 3u, 4u)) * 0x9E3779B9u;
    bits = (bits ^ bits >> 16) * 0x7FEB352Du;
    bits = (bits ^ bits >> 15) * 0x846CA68Bu;
    return vec4(bits >> 8) / 16777216.0;
}

#ifdef VERTEX
// From -1 to 1 on both axes.
vec2 quad_corner() {
    return vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
}
#endif

const vec4 NOWHERE = vec4(2.0, 2.0, 2.0, 1.0);  // Outside the clip volume.
