/* The loops that touch every pixel. Each has a slower twin in Python, which says what it is for.

   A pixel is a premultiplied 0xAARRGGBB word. The loops are plain enough for a compiler to
   vectorise. They run without Python's lock, return false if memory runs out, and stay within
   their grids whatever numbers they are given. module.c checks that the grids' shapes agree. */

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define VECTORISED __attribute__((flatten, target_clones("avx2", "default")))
#define INDEPENDENT _Pragma("GCC ivdep") /* No step of this loop reads what another writes. */
#define ROLLED _Pragma("GCC unroll 1") /* A short loop vectorises badly once it is unrolled. */
#else
#define ROLLED
#define VECTORISED
#define INDEPENDENT
#endif

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/* Rows of 4-byte items: a surface's pixels, or a numpy array. */
typedef struct {
    char *items;
    ptrdiff_t pitch;
    int width, height;
} Grid;

#define ROW(type, grid, row) ((type *)((grid).items + (row) * (grid).pitch))

typedef struct {
    int left, top, right, bottom;
} Box;

/* Takes (x, y) to (a x + b y + c, d x + e y + f). */
typedef struct {
    double a, b, c, d, e, f;
} Matrix;

bool paint_bands(Grid pixels, int left, Grid edges, Grid words);
bool paint_rock(Grid pixels, Grid texels, Grid rows, Grid pairs, Grid edge, Grid tints,
                int sharing);
bool paint_strokes(Grid pixels, Grid strokes, Grid words, int max_pixels);
bool paint_stamps(Grid pixels, Box clip, const Grid *textures, int count, Grid stamps);
bool blit_scaled(Grid pixels, Box clip, Grid texture, double x, double y, double wide, double tall);
bool blit_turned(Grid pixels, Box clip, Grid texture, Matrix to_pixels, int margin);
bool convert_to_yuv(Grid pixels, uint8_t *planes);
void interpolate(float *values, const double *x, int count, const float *points, int length,
                 double first, double step);
void smooth_noise(float *values, const double *x, int count, const float *levels, int mask,
                  int first);

/* Asks for the pixels some rows below these, since a processor does not foresee so long a step. */
static inline void fetch_below(const uint32_t *words, int count, Grid grid, int rows) {
#ifdef __GNUC__
    for (int x = 0; x < count + 15; x += 16)
        __builtin_prefetch((void *)((uintptr_t)words + 4 * x + rows * grid.pitch));
#endif
}

/* NaN becomes `low`. */
static inline double clamped(double value, double low, double high) {
    return value > low ? MIN(value, high) : low;
}

/* Two channels share each multiplication: blue with red, and green with alpha. */
#define CHANNELS 0x00FF00FFu

static inline uint32_t even(uint32_t word) { return word & CHANNELS; }
static inline uint32_t odd(uint32_t word) { return word >> 8 & CHANNELS; }

/* Joins the two halves, which are in 256ths of a level. */
static inline uint32_t joined(uint32_t evens, uint32_t odds) {
    return (evens >> 8 & CHANNELS) | (odds & ~CHANNELS);
}

static inline uint32_t faded(uint32_t word, uint32_t share) {
    return joined(even(word) * share, odd(word) * share);
}

/* As pygame's BLEND_PREMULTIPLIED, for a row of pixels. A channel stops at 255. */
static inline void blend(uint32_t *__restrict below, const uint32_t *__restrict above, int count) {
    ROLLED for (int x = 0; x < count; x++) {
        uint32_t rest = 256 - (above[x] >> 24), rounding = ~above[x] >> 24;
        rounding |= rounding << 16;
        below[x] = joined(even(below[x]) * rest + rounding, odd(below[x]) * rest + rounding);
    }
    uint8_t *sums = (uint8_t *)below;
    for (int n = 0; n < 4 * count; n++) {
        uint8_t level = ((const uint8_t *)above)[n], room = ~sums[n];
        sums[n] += MIN(level, room);
    }
}
