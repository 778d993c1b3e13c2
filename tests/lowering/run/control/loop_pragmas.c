// skip: tcc
// flags: -std=c99 -Wno-error
#include "check.h"

YC_GENERATOR(int) static int first(void) {
    yc_yield(9);
    return 0;
}

// warning: pragma has no effect
YC_GENERATOR(int) static void unrolled(void) {
#pragma GCC unroll 2
    for (int i = 0, step = 1; i < 2; i += step) {
        escape(&step);
        yc_yield(i);
    }

// warning: pragma has no effect
#pragma GCC unroll 2
    for (int i = first(); i < 3; i++) {
        if (i == 2)
            break;
        note(i);
    }
}

YC_GENERATOR(int) static void keeps_its_clause(void) {
#pragma GCC unroll 2
    for (int i = 0; i < 2; i++)
        note(i);
}

int main(void) {
    GENERATE(unrolled, "0 1 9 0 1");
    GENERATE(keeps_its_clause, "0 1");
    return finish();
}
