#include <yieldc.h>

YC_GENERATOR(int) int range(int lo, int hi) {
    yc_yield(lo);
    return hi;
}

YC_COROUTINE void task(void) {
    // error: YC_GENERATOR
    range(1, 2);
}
