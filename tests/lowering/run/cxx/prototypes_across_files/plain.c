#include "check.h"

YC_GENERATOR(int) int from_cxx(int value);

YC_GENERATOR(int) int from_c(int value) {
    yc_defer(mark("c"););
    yc_yield(value);
    return from_cxx(value + 1);
}
