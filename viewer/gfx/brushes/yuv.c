/* From pixels to limited-range BT.709 yuv420p. Its twin is FFmpeg's, in viewer/video/colours.py. */

#include "brushes.h"

/* The weights of red, green and blue, in 65,536ths. */
enum {
    Y_RED = 11966, Y_GREEN = 40254, Y_BLUE = 4064,
    U_RED = -6596, U_GREEN = -22188, U_BLUE = 28784,
    V_RED = 28784, V_GREEN = -26145, V_BLUE = -2639,
};

static inline void luma_row(const uint32_t *__restrict pixels, uint8_t *__restrict luma,
                            int width) {
    for (ptrdiff_t x = 0; x < width; x++) {
        uint32_t red = pixels[x] >> 16 & 255, green = pixels[x] >> 8 & 255, blue = pixels[x] & 255;
        luma[x] = (uint8_t)((Y_RED * red + Y_GREEN * green + Y_BLUE * blue + (33 << 15)) >> 16);
    }
}

/* Each sample is of the sum of four pixels. */
static inline void chroma_row(const uint32_t *__restrict upper, const uint32_t *__restrict lower,
                              uint8_t *__restrict u, uint8_t *__restrict v, int count) {
    for (ptrdiff_t x = 0; x < count; x++) {
        uint32_t a = upper[2 * x], b = upper[2 * x + 1], c = lower[2 * x], d = lower[2 * x + 1];
        uint32_t evens = even(a) + even(b) + even(c) + even(d);
        uint32_t odds = odd(a) + odd(b) + odd(c) + odd(d);
        int32_t red = evens >> 16, green = odds & 0xFFFF, blue = evens & 0xFFFF;
        u[x] = (uint8_t)((U_RED * red + U_GREEN * green + U_BLUE * blue + (257 << 17)) >> 18);
        v[x] = (uint8_t)((V_RED * red + V_GREEN * green + V_BLUE * blue + (257 << 17)) >> 18);
    }
}

/* The three planes lie one after another. Both sides are even. */
VECTORISED bool convert_to_yuv(Grid pixels, uint8_t *planes) {
    size_t width = pixels.width, area = width * pixels.height;
    uint8_t *u = planes + area, *v = u + area / 4;
    for (int y = 0; y < pixels.height; y += 2) {
        const uint32_t *upper = ROW(uint32_t, pixels, y), *lower = ROW(uint32_t, pixels, y + 1);
        luma_row(upper, planes + y * width, pixels.width);
        luma_row(lower, planes + (y + 1) * width, pixels.width);
        chroma_row(upper, lower, u + y * width / 4, v + y * width / 4, pixels.width / 2);
    }
    return true;
}
