#include <yieldc.h>

YC_GENERATOR(int) int range(int lo, int hi) {
    yc_yield(lo);
    return hi;
}

YC_GENERATOR(int) void task(void) {
    // error: yc_defer
    yc_defer(range(1, 2););
}
