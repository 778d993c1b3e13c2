#include <yieldc.h>

YC_GENERATOR(int) int range(int lo, int hi) {
    yc_yield(lo);
    return hi;
}

YC_GENERATOR(long) void task(void) {
    // error: int.*long|long.*int
    range(1, 2);
}
