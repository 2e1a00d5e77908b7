/* The twin of viewer/gfx/scaled.py. A pixel is the mean of a box of texels that is as large as
   itself, or one texel if that is larger, which is the same as interpolating. */

#include "brushes.h"

#define HALVES 0x00800080u /* For rounding. */

/* Along one axis, each of `count` pixels reads `taps` texels from its first on. */
typedef struct {
    int start, count, taps;
    int32_t *firsts;
    uint32_t *weights; /* In 256ths, with a row for each tap. */
} Axis;

static inline Axis axis_of(double origin, double scale, int texels, int low, int high) {
    Axis axis;
    double box = MAX(1 / scale, 1);
    axis.start = (int)clamped(floor(origin), low, high);
    axis.count = (int)clamped(ceil(origin + texels * scale), axis.start, high) - axis.start;
    axis.taps = (int)clamped(ceil(box) + 1, 1, texels);
    axis.firsts = malloc(((size_t)axis.taps + 1) * axis.count * 4 + 1);
    axis.weights = axis.firsts ? (uint32_t *)axis.firsts + axis.count : NULL;
    for (int n = 0; axis.firsts && n < axis.count; n++) {
        double from = (axis.start + n + 0.5 - origin) / scale - box / 2, share = 256 / box;
        int first = axis.firsts[n] = (int)clamped(from, 0, texels - axis.taps);
        uint32_t before = (uint32_t)clamped((first - from) * share + 0.5, 0, 256);
        for (int tap = 0; tap < axis.taps; tap++) {
            uint32_t so_far = (uint32_t)clamped((first + tap + 1 - from) * share + 0.5, 0, 256);
            axis.weights[tap * axis.count + n] = so_far - before;
            before = so_far;
        }
    }
    return axis;
}

/* The first of the sorted `values` that is at least `least`. */
static inline int first_from(const int32_t *values, int count, int least) {
    int low = 0;
    while (low < count) {
        int middle = (low + count) / 2;
        if (values[middle] < least) low = middle + 1;
        else count = middle;
    }
    return low;
}

/* Narrows a stretch of a row to within a few texels of what is not clear. */
static inline void trim(const uint32_t *row, int *from, int *to) {
    const uint32_t clear[8] = {0};
    while (*to - *from >= 8 && !memcmp(row + *from, clear, sizeof clear)) *from += 8;
    while (*to - *from >= 8 && !memcmp(row + *to - 8, clear, sizeof clear)) *to -= 8;
}

/* Mixes the rows of texels under row `y` of pixels into `line`, and then mixes along that. */
static inline void scale_row(uint32_t *__restrict row, Grid texture, Axis across, Axis down, int y,
                             uint32_t *__restrict line, uint32_t *__restrict evens,
                             uint32_t *__restrict odds) {
    int low = across.firsts[0], high = across.firsts[across.count - 1] + across.taps;
    int from = high, to = low;
    for (int tap = 0; tap < down.taps; tap++) {
        const uint32_t *texels = ROW(uint32_t, texture, down.firsts[y] + tap);
        int own_from = low, own_to = high;
        if (tap) fetch_below(texels + low, high - low, texture, down.taps + 1);
        trim(texels, &own_from, &own_to);
        from = MIN(from, own_from), to = MAX(to, own_to);
    }
    int left = first_from(across.firsts, across.count, from - across.taps + 1);
    int right = first_from(across.firsts, across.count, to);
    if (left >= right) return;
    from = across.firsts[left], to = across.firsts[right - 1] + across.taps;

    for (int x = from; x < to; x++) evens[x] = odds[x] = HALVES;
    for (int tap = 0; tap < down.taps; tap++) {
        const uint32_t *texels = ROW(uint32_t, texture, down.firsts[y] + tap);
        uint32_t weight = down.weights[tap * down.count + y];
        for (int x = from; weight && x < to; x++) {
            evens[x] += even(texels[x]) * weight;
            odds[x] += odd(texels[x]) * weight;
        }
    }
    for (int x = from; x < to; x++) line[x] = joined(evens[x], odds[x]);

    for (int x = left; x < right; x++) evens[x] = odds[x] = HALVES;
    for (int tap = 0; tap < across.taps; tap++) {
        const uint32_t *weights = across.weights + tap * across.count;
        for (int x = left; x < right; x++) {
            uint32_t texel = line[across.firsts[x] + tap];
            evens[x] += even(texel) * weights[x];
            odds[x] += odd(texel) * weights[x];
        }
    }
    for (int x = left; x < right; x++) line[x] = joined(evens[x], odds[x]);
    blend(row + left, line + left, right - left);
}

static inline uint32_t mixed(uint32_t one, uint32_t weight, uint32_t other, uint32_t other_weight) {
    return joined(even(one) * weight + even(other) * other_weight + HALVES,
                  odd(one) * weight + odd(other) * other_weight + HALVES);
}

/* A row of texels at the width of the pixels. It is clear outside `left` to `right`. */
typedef struct {
    uint32_t *words;
    int row, left, right;
} WideRow;

static inline void widen(WideRow *wide, Grid texture, int row, Axis across) {
    const uint32_t *texels = ROW(uint32_t, texture, row);
    const uint32_t *weights = across.weights, *next_weights = weights + across.count;
    int from = across.firsts[0], to = across.firsts[across.count - 1] + 2;
    fetch_below(texels + from, to - from, texture, 2);
    trim(texels, &from, &to);
    int left = first_from(across.firsts, across.count, from - 1);
    int right = first_from(across.firsts, across.count, to);
    uint32_t *words = wide->words;
    memset(words, 0, (size_t)across.count * 4);
    INDEPENDENT for (int x = left; x < right; x++) {
        int first = across.firsts[x];
        words[x] = mixed(texels[first], weights[x], (texels + 1)[first], next_weights[x]);
    }
    *wide = (WideRow){words, row, left, right};
}

/* Mixing along a row is the slow part, so here each row of texels serves several of pixels. */
static inline void enlarge(Grid pixels, Grid texture, Axis across, Axis down, uint32_t *lines) {
    WideRow wide[2] = {{lines + across.count, -1}, {lines + 2 * across.count, -1}};
    for (int y = 0; y < down.count; y++) {
        int first = down.firsts[y];
        for (int row = first; row < first + 2; row++)
            if (wide[row % 2].row != row) widen(&wide[row % 2], texture, row, across);
        WideRow upper = wide[first % 2], lower = wide[1 - first % 2];
        uint32_t weight = down.weights[y], next_weight = down.weights[down.count + y];
        int left = MIN(upper.left, lower.left), right = MAX(upper.right, lower.right);
        INDEPENDENT for (int x = left; x < right; x++)
            lines[x] = mixed(upper.words[x], weight, lower.words[x], next_weight);
        uint32_t *row = ROW(uint32_t, pixels, down.start + y) + across.start;
        fetch_below(row + left, right - left, pixels, 1);
        blend(row + left, lines + left, right - left);
    }
}

VECTORISED bool blit_scaled(Grid pixels, Box clip, Grid texture, double x, double y, double wide,
                            double tall) {
    if (!(wide > 0 && tall > 0 && isfinite(x + y + wide + tall))) return true;
    Axis across = axis_of(x, wide, texture.width, clip.left, clip.right);
    Axis down = axis_of(y, tall, texture.height, clip.top, clip.bottom);
    size_t longest = MAX(texture.width, across.count);
    uint32_t *lines = malloc(3 * longest * 4);
    bool enough = across.firsts && down.firsts && lines;
    if (enough && across.count && across.taps == 2 && down.taps == 2)
        enlarge(pixels, texture, across, down, lines);
    else if (enough && across.count)
        for (int n = 0; n < down.count; n++) {
            uint32_t *row = ROW(uint32_t, pixels, down.start + n) + across.start;
            scale_row(row, texture, across, down, n, lines, lines + longest, lines + 2 * longest);
        }
    free(across.firsts);
    free(down.firsts);
    free(lines);
    return enough;
}
