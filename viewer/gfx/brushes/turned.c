/* The twin of SpriteTexture.blit_turned. A pixel is the mean of four plain samples. */

#include "brushes.h"

/* Narrows the columns to those where `at` + `step` × column is from `low` to `high`. */
static inline void narrow(double *left, double *right, double at, double step, double low,
                          double high) {
    double one = (low - at) / step, other = (high - at) / step;
    *left = clamped(MIN(one, other), *left, *right);
    *right = clamped(MAX(one, other) + 1, *left, *right);
}

/* A sample outside the texture reads its border, which is clear. */
static inline uint32_t sample(const uint32_t *texels, int stride, float last_u, float last_v,
                              float u, float v) {
    u = MAX(u, 0), v = MAX(v, 0);
    return texels[(int)MIN(v, last_v) * stride + (int)MIN(u, last_u)];
}

VECTORISED bool blit_turned(Grid pixels, Box clip, Grid texture, Matrix to_pixels, int margin) {
    Matrix m = to_pixels;
    double area = m.a * m.e - m.b * m.d;
    double a = m.e / area, b = -m.b / area, d = -m.d / area, e = m.a / area;
    double c = -a * m.c - b * m.f, f = -d * m.c - e * m.f;
    if (!isfinite(a + b + c + d + e + f)) return true;

    double half_u = texture.width / 2.0, half_v = texture.height / 2.0;
    double middle = m.d * half_u + m.e * half_v + m.f;
    double reach = fabs(m.d) * (half_u - margin) + fabs(m.e) * (half_v - margin);
    int top = (int)clamped(floor(middle - reach), clip.top, clip.bottom);
    int bottom = (int)clamped(ceil(middle + reach), clip.top, clip.bottom);

    /* The samples lie this far to either side of a pixel's centre, along its two diagonals. */
    float u1 = (float)(a + b) / 4, v1 = (float)(d + e) / 4;
    float u2 = (float)(a - b) / 4, v2 = (float)(d - e) / 4;
    double edge_u = margin - (fabs(a) + fabs(b)) / 4, edge_v = margin - (fabs(d) + fabs(e)) / 4;
    const uint32_t *texels = ROW(uint32_t, texture, 0);
    int stride = (int)(texture.pitch / 4);
    float last_u = texture.width - 1.0f, last_v = texture.height - 1.0f;
    uint32_t *line = malloc((size_t)pixels.width * 4);
    if (!line) return false;
    for (int y = top; y < bottom; y++) {
        double row_u = a / 2 + b * (y + 0.5) + c, row_v = d / 2 + e * (y + 0.5) + f;
        double left = clip.left, right = clip.right;
        narrow(&left, &right, row_u, a, edge_u, texture.width - edge_u);
        narrow(&left, &right, row_v, d, edge_v, texture.height - edge_v);
        int start = (int)left, count = (int)right - start;
        float start_u = (float)(row_u + a * start), start_v = (float)(row_v + d * start);
        uint32_t *row = ROW(uint32_t, pixels, y) + start;
        fetch_below(row, count, pixels, 1);
        INDEPENDENT for (int x = 0; x < count; x++) {
            float u = start_u + (float)a * x, v = start_v + (float)d * x;
            uint32_t p = sample(texels, stride, last_u, last_v, u - u1, v - v1);
            uint32_t q = sample(texels, stride, last_u, last_v, u + u1, v + v1);
            uint32_t r = sample(texels, stride, last_u, last_v, u - u2, v - v2);
            uint32_t s = sample(texels, stride, last_u, last_v, u + u2, v + v2);
            uint32_t evens = even(p) + even(q) + even(r) + even(s);
            uint32_t odds = odd(p) + odd(q) + odd(r) + odd(s);
            line[x] = joined(evens << 6, odds << 6);
        }
        blend(row, line, count);
    }
    free(line);
    return true;
}
