#include <yieldc.h>

YC_GENERATOR(int) int range(int lo, int hi) {
    yc_yield(lo);
    return hi;
}

void plain(void) {
    yc_frame(range) frame;
    long out;
    // error: int
    yc_next(range, &frame, &out);
}
