/* The twin of viewer/flat/ground/rock.py. */

#include "brushes.h"

/* As pygame's BLEND_RGB_MULT, for a row of pixels. */
static inline void multiply(uint8_t *__restrict levels, const uint8_t *__restrict tint, int count) {
    for (int n = 0; n < 4 * count; n++) levels[n] = (uint16_t)(levels[n] * tint[n] + 255) >> 8;
}

/* Paints each colour on a pair of pixels, where they lie under the ground. */
static inline void paint_pairs(uint32_t *__restrict row, const uint32_t *__restrict colours,
                               const int32_t *__restrict first_row, int y, int from, int to) {
    for (int x = from; x < to; x++) {
        uint32_t colour = colours[x], one = row[2 * x], other = row[2 * x + 1];
        row[2 * x] = first_row[2 * x] <= y ? colour : one;
        row[2 * x + 1] = first_row[2 * x + 1] <= y ? colour : other;
    }
}

/* `rows` holds each row's height and share of the swell, `pairs` the fold and the swell of each
   pair of columns, and `edge` the first row of rock in each column. */
VECTORISED bool paint_rock(Grid pixels, Grid texels, Grid rows, Grid pairs, Grid edge, Grid tints,
                           int sharing) {
    uint32_t *rock = malloc((size_t)pairs.width * 4);
    if (!rock) return false;
    const uint32_t *strata = ROW(uint32_t, texels, 0);
    const uint32_t *fold = ROW(uint32_t, pairs, 0), *swell = ROW(uint32_t, pairs, 1);
    const int32_t *first_row = ROW(int32_t, edge, 0);
    int left = 0, right = pixels.width, lowest = 0;
    for (int x = 0; x < right; x++) lowest = MAX(lowest, first_row[x]);

    /* Going up, the land only narrows. */
    for (int y = pixels.height - 1; y >= 0; y--) {
        while (left < right && first_row[left] > y) left++;
        while (left < right && first_row[right - 1] > y) right--;
        int from = left / 2, to = (right + 1) / 2;
        uint32_t height = ROW(uint32_t, rows, 0)[y], share = ROW(uint32_t, rows, 1)[y];
        for (int x = from; x < to; x++) {
            int32_t place = (int32_t)(height + ((int32_t)(share * swell[x]) >> 8) - fold[x]);
            rock[x] = MIN(MAX(place, 0), texels.width - 1);
        }
        for (int x = from; x < to; x++) rock[x] = strata[rock[x]];
        multiply((uint8_t *)(rock + from), ROW(uint8_t, tints, y / sharing) + 4 * from, to - from);
        uint32_t *row = ROW(uint32_t, pixels, y);
        if (y < lowest)
            paint_pairs(row, rock, first_row, y, from, right / 2);
        else
            for (int x = 0; x < right / 2; x++) row[2 * x] = row[2 * x + 1] = rock[x];
        if (left < right) row[right - 1] = rock[to - 1]; /* It may be half of a pair. */
    }
    free(rock);
    return true;
}
