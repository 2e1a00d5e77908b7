/* The twins of `interpolated` in viewer/gfx/maths.py and `smooth_noise` in viewer/gfx/noise.py. */

#include "brushes.h"

VECTORISED void interpolate(float *values, const double *x, int count, const float *points,
                            int length, double first, double step) {
    double last = length - 1.001, per_step = 1 / step;
    INDEPENDENT for (int n = 0; n < count; n++) {
        double place = (x[n] - first) * per_step;
        place = MAX(place, 0);
        place = MIN(place, last);
        int index = (int)place;
        values[n] = points[index] + ((points + 1)[index] - points[index]) * (float)(place - index);
    }
}

/* The levels repeat, and `mask` is one less than their number, which is a power of two. */
VECTORISED void smooth_noise(float *values, const double *x, int count, const float *levels,
                             int mask, int first) {
    for (int n = 0; n < count; n++) {
        double cell = floor(x[n]);
        float share = (float)(x[n] - cell);
        int64_t knot = (int64_t)clamped(cell, -1e18, 1e18) + first;
        float level = levels[knot & mask], rise = levels[(knot + 1) & mask] - level;
        values[n] = level + rise * (share * share * (3 - 2 * share));
    }
}
