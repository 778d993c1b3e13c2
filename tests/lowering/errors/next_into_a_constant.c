#include <yieldc.h>

YC_GENERATOR(int) int range(int lo, int hi) {
    yc_yield(lo);
    return hi;
}

void plain(void) {
    yc_frame(range) frame;
    const int out = 0;
    // error: const
    yc_next(range, &frame, &out);
}
