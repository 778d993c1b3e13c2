#include <yieldc.h>

YC_GENERATOR(int) int range(int lo, int hi) {
    yc_yield(lo);
    return hi;
}

void plain(void) {
    yc_frame(range) frame;
    // error: YC_RECEIVER
    yc_send(range, &frame, 1);
}
