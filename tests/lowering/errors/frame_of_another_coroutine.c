#include <yieldc.h>

YC_GENERATOR(int) int range(int lo, int hi) {
    yc_yield(lo);
    return hi;
}

YC_COROUTINE void other(void) {}

void plain(void) {
    yc_frame(other) frame;
    // error: frame
    yc_resume(range, &frame);
}
