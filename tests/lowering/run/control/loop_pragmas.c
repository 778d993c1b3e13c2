// skip: tcc
// flags: -std=c99 -Wno-error
#include "check.h"

YC_GENERATOR(int) static int first(void) {
    yc_yield(9);
    return 0;
}

YC_GENERATOR(int) static void unrolled(void) {
#pragma GCC unroll 2
    for (int i = 0, step = 1; i < 2; i += step) {
        escape(&step);
        yc_yield(i);
    }
#pragma GCC unroll 2
    for (int i = first(); i < 3; i++) {
        if (i == 2)
            break;
        note(i);
    }
}

int main(void) {
    GENERATE(unrolled, "0 1 9 0 1");
    return finish();
}
