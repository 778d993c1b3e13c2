#include <yieldc.h>

YC_GENERATOR(int) int range(int lo, int hi) {
    yc_yield(lo);
    return hi;
}

void plain(void) {
    // error: YC_COROUTINE|YC_GENERATOR
    range(1, 2);
}
