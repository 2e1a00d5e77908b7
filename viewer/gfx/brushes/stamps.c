/* The twin of viewer/gfx/stamps.py. */

#include "brushes.h"

#define RUN_PIXELS 8

static inline void stamp_run(uint32_t *row, const uint32_t *texels, int count, uint32_t opacity) {
    uint32_t run[RUN_PIXELS];
    ROLLED for (int x = 0; x < count; x++)
        run[x] = joined(even(texels[x]) * opacity + CHANNELS, odd(texels[x]) * opacity + CHANNELS);
    blend(row, run, count);
}

/* `stamps` has rows of texture number, left, top and opacity. */
VECTORISED bool paint_stamps(Grid pixels, Box clip, const Grid *textures, int count, Grid stamps) {
    const uint32_t clear[RUN_PIXELS] = {0};
    for (int n = 0; n < stamps.width; n++) {
        int number = ROW(int32_t, stamps, 0)[n];
        int64_t left = ROW(int32_t, stamps, 1)[n], top = ROW(int32_t, stamps, 2)[n];
        uint32_t opacity = ROW(uint32_t, stamps, 3)[n] & 255;
        if (number < 0 || number >= count) continue;
        Grid texture = textures[number];
        int64_t from = MAX(left, clip.left), width = MIN(left + texture.width, clip.right) - from;
        int64_t bottom = width > 0 ? MIN(top + texture.height, clip.bottom) : top;
        for (int64_t y = MAX(top, clip.top); y < bottom; y++) {
            uint32_t *row = ROW(uint32_t, pixels, y) + from;
            const uint32_t *texels = ROW(uint32_t, texture, y - top) + (from - left);
            fetch_below(row, (int)width, pixels, 4);
            int x = 0;
            for (; x + RUN_PIXELS <= width; x += RUN_PIXELS)
                if (memcmp(texels + x, clear, sizeof clear))
                    stamp_run(row + x, texels + x, RUN_PIXELS, opacity);
            if (x < width) stamp_run(row + x, texels + x, (int)width % RUN_PIXELS, opacity);
        }
    }
    return true;
}
