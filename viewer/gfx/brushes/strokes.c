/* The twin of viewer/gfx/strokes.py. */

#include "brushes.h"

/* A stroke is walked along its longer axis, with a short span across it at each step. */
typedef struct {
    bool steep;
    int first, end, across_limit;
    float start, across, slope, reach, strength;
} Stroke;

typedef struct {
    uint32_t *pixel, word;
} Change;

/* `strokes` has rows of x0, y0, x1, y1, width and alpha. */
static inline Stroke stroke_of(Grid pixels, Grid strokes, int number) {
    float v[6];
    for (int row = 0; row < 6; row++) v[row] = ROW(float, strokes, row)[number];
    bool steep = fabsf(v[3] - v[1]) > fabsf(v[2] - v[0]);
    float start = v[steep], stop = v[2 + steep], across = v[!steep], width = v[4];
    float slope = (v[2 + !steep] - across) / (stop == start ? 1 : stop - start);
    float reach = width * sqrtf(1 + slope * slope) * 0.75f;
    int limit = steep ? pixels.height : pixels.width;
    return (Stroke){
        .steep = steep,
        .first = (int)clamped(rintf(MIN(start, stop)), 0, limit),
        .end = (int)clamped(rintf(MAX(start, stop)), 0, limit),
        .across_limit = steep ? pixels.width : pixels.height,
        .start = start - 0.5f,
        .across = across - 0.5f,
        .slope = slope,
        .reach = MAX(reach, 1),
        .strength = (float)clamped(v[5] * MIN(width, 1), 0, 1),
    };
}

VECTORISED bool paint_strokes(Grid pixels, Grid strokes, Grid words, int max_pixels) {
    int first = strokes.width;
    double room = 0;
    for (; first > 0; first--) {
        Stroke stroke = stroke_of(pixels, strokes, first - 1);
        double most = MAX(stroke.end - stroke.first, 0) * (2.0 * stroke.reach + 1);
        if (room + most > max_pixels) break;
        room += most > 0 ? most : 0;
    }

    /* No pixel is written until all are worked out, so that crossing strokes do not add up. */
    Change *changes = malloc(((size_t)room + 1) * sizeof(Change)), *next = changes;
    if (!changes) return false;
    for (int number = first; number < strokes.width; number++) {
        Stroke stroke = stroke_of(pixels, strokes, number);
        uint32_t word = ROW(uint32_t, words, 0)[number];
        for (int along = stroke.first; along < stroke.end; along++) {
            float middle = stroke.across + (along - stroke.start) * stroke.slope;
            int low = (int)clamped(ceilf(middle - stroke.reach), 0, stroke.across_limit);
            int high = (int)clamped(ceilf(middle + stroke.reach), 0, stroke.across_limit);
            for (int side = low; side < high && next - changes < (ptrdiff_t)room; side++) {
                uint32_t *pixel = stroke.steep ? ROW(uint32_t, pixels, along) + side
                                               : ROW(uint32_t, pixels, side) + along;
                float off = (side - middle) / stroke.reach, cover = fabsf(1 - off * off);
                uint32_t share = (uint32_t)(MIN(cover, 1) * stroke.strength * 256);
                uint32_t evens = even(*pixel) * (256 - share) + even(word) * share;
                uint32_t odds = odd(*pixel) * (256 - share) + odd(word) * share;
                *next++ = (Change){pixel, joined(evens, odds)};
            }
        }
    }
    for (Change *change = changes; change < next; change++) *change->pixel = change->word;
    free(changes);
    return true;
}
