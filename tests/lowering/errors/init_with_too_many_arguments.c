#include <yieldc.h>

YC_GENERATOR(int) int range(int lo, int hi) {
    yc_yield(lo);
    return hi;
}

void plain(void) {
    yc_frame(range) frame;
    // error: argument
    yc_init(range, &frame, 1, 2, 3);
}
