/* The twin of viewer/gfx/bands.py. */

#include "brushes.h"

#define STRIP_COLUMNS 64

/* Notes by how much the colour changes at each row that an edge passes through, and the next. */
static inline void note_edge(uint32_t *changes, int count, const int32_t *edge,
                             const uint32_t *above, const uint32_t *below) {
    uint32_t first_part[STRIP_COLUMNS];
    for (int x = 0; x < count; x++) {
        uint32_t covered = 256 - (edge[x] & 255);
        first_part[x] = faded(below[x], covered) - faded(above[x], covered);
    }
    for (int x = 0; x < count; x++) {
        uint32_t *change = changes + (edge[x] >> 8) * STRIP_COLUMNS + x;
        change[0] += first_part[x];
        change[STRIP_COLUMNS] += below[x] - above[x] - first_part[x];
    }
}

/* Adds a row of changes to the running colours, clears it, and paints the colours. */
static inline void paint_row(uint32_t *__restrict row, int count, uint32_t *__restrict colours,
                             uint32_t *__restrict changes) {
    uint32_t all = ~0u, any = 0;
    for (int x = 0; x < STRIP_COLUMNS; x++) {
        colours[x] += changes[x];
        changes[x] = 0;
        all &= colours[x];
        any |= colours[x];
    }
    if (all >> 24 == 255)
        memcpy(row, colours, STRIP_COLUMNS * 4); /* A short strip ends in clear colours. */
    else if (any)
        blend(row, colours, count);
}

/* `edges` has a row for each band, and a last one for where each column is hidden.
   `words` has a row for each band, of one colour or of one for each column. */
VECTORISED bool paint_bands(Grid pixels, int left, Grid edges, Grid words) {
    uint32_t *changes = calloc((size_t)pixels.height + 2, STRIP_COLUMNS * 4);
    int32_t *fixed = malloc((size_t)words.height * STRIP_COLUMNS * 4); /* In 256ths of a row. */
    int end = changes && fixed ? MIN(edges.width, pixels.width - left) : 0;
    for (int start = 0; start < end; start += STRIP_COLUMNS) {
        int count = MIN(STRIP_COLUMNS, end - start), top = pixels.height, bottom = 0;
        const float *hidden = ROW(float, edges, words.height) + start;
        float lowest[STRIP_COLUMNS] = {0}, height = (float)pixels.height;
        for (int band = 0; band < words.height; band++) {
            const float *edge = ROW(float, edges, band) + start;
            for (int x = 0; x < count; x++) {
                lowest[x] = MAX(edge[x], lowest[x]);
                float row = MIN(hidden[x], lowest[x]);
                row = MAX(row, 0);
                fixed[band * STRIP_COLUMNS + x] = (int32_t)(MIN(row, height) * 256);
            }
        }
        const int32_t *last = fixed + (words.height - 1) * STRIP_COLUMNS;
        for (int x = 0; x < count; x++) {
            top = last[x] > fixed[x] ? MIN(top, fixed[x] >> 8) : top;
            bottom = last[x] > fixed[x] ? MAX(bottom, (last[x] + 255) >> 8) : bottom;
        }
        if (top >= bottom) continue;

        uint32_t above[STRIP_COLUMNS] = {0}, below[STRIP_COLUMNS], colours[STRIP_COLUMNS] = {0};
        for (int band = 0; band < words.height; band++) {
            const uint32_t *own = ROW(uint32_t, words, band);
            int32_t edge[STRIP_COLUMNS];
            if (words.width > 1)
                memcpy(below, own + start, (size_t)count * 4);
            else
                for (int x = 0; x < count; x++) below[x] = own[0];
            for (int x = 0; x < count; x++)
                edge[x] = last[x] > fixed[x] ? fixed[band * STRIP_COLUMNS + x] - top * 256 : 0;
            note_edge(changes, count, edge, above, below);
            memcpy(above, below, (size_t)count * 4);
        }
        for (int y = top; y < bottom; y++) {
            uint32_t *row = ROW(uint32_t, pixels, y) + left + start;
            fetch_below(row, count, pixels, 4);
            paint_row(row, count, colours, changes + (y - top) * STRIP_COLUMNS);
        }
        memset(changes + (bottom - top) * STRIP_COLUMNS, 0, 2 * STRIP_COLUMNS * 4);
    }
    bool painted = changes && fixed;
    free(changes);
    free(fixed);
    return painted;
}
