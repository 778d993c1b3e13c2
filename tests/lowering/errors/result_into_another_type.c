#include <yieldc.h>

YC_GENERATOR(int) int range(int lo, int hi) {
    yc_yield(lo);
    return hi;
}

void plain(void) {
    yc_frame(range) frame;
    char out;
    // error: int
    yc_result(range, &frame, &out);
}
