// Reads a vertex of the mesh store, for the instance that is being drawn.

#ifdef VERTEX
const int CLUSTER_VERTICES = 48, ROW_CLUSTERS = 32;
uniform usampler2D vertices;
uniform sampler2D palette;

in vec4 row_x, row_y, row_z;
in vec4 paint;  // The cluster, the side, the soot, and whether it is kept visible at night.

// The kinds of surface, as in palette.py.
const float HIDDEN = 0.0, LIT = 1.0, WINDOW = 2.0, BLUR = 3.0, GLOW = 4.0, NIGHT_GLOW = 5.0;
const vec4 NOWHERE = vec4(2.0, 2.0, 2.0, 1.0);

struct Vertex {
    vec3 local, position, normal, colour;
    float kind, opacity, layer;
};

Vertex read_vertex() {
    mat3 matrix = mat3(row_x.xyz, row_y.xyz, row_z.xyz);
    // A mirrored instance takes its vertices backwards, so that its triangles still face out.
    bool mirrored = dot(cross(row_x.xyz, row_y.xyz), row_z.xyz) < 0.0;
    int corner = mirrored ? CLUSTER_VERTICES - 1 - gl_VertexID : gl_VertexID;
    int cluster = int(paint.x), first = (cluster & ROW_CLUSTERS - 1) * CLUSTER_VERTICES;
    uvec4 words = texelFetch(vertices, ivec2(first + corner, cluster / ROW_CLUSTERS), 0);
    vec4 colour = texelFetch(palette, ivec2(paint.y, words.w >> 18 & 1023u), 0);

    Vertex vertex;
    vertex.local = uintBitsToFloat(words.xyz);
    vertex.position = vertex.local * matrix + vec3(row_x.w, row_y.w, row_z.w);
    vertex.normal = normalize((vec3(words.www >> uvec3(0, 6, 12) & 63u) - 31.0) * matrix);
    vertex.colour = colour.rgb;
    vertex.kind = floor(colour.a);
    vertex.opacity = 2.0 * fract(colour.a);
    vertex.layer = float(words.w >> 28);
    return vertex;
}

// Moves a position along the line of sight, so that it wins the depth test by that share.
vec4 project_nearer(vec3 position, float share) {
    return projection * vec4((position - eye) * (1.0 - share), 1.0);
}
#endif
