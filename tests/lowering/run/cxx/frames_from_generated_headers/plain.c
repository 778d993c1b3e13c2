#include "check.h"

YC_GENERATOR(int) int from_c(int value) {
    yc_defer(mark("c"););
    yc_yield(value);
    return value + 1;
}
