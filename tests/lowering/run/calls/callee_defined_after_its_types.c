/* The caller's frame can't be complete where it stands, because the callee's types come later. */
#include "check.h"

YC_GENERATOR(int) static int callee(int seed);
YC_GENERATOR(int) static void caller(void);

// warning: allocates
YC_GENERATOR(int) static void caller(void) {
    yc_yield(callee(1));
    yc_yield(callee(10));
}

static void drive_before_the_callee(void) {
    GENERATE(caller, "1 3 10 21");
}

struct late {
    int parts[2];
};

#define SECOND 1

YC_GENERATOR(int) static int callee(int seed) {
    struct late late = {{seed, seed + 1}};
    yc_yield(late.parts[0]);
    return late.parts[0] + late.parts[SECOND];
}

int main(void) {
    drive_before_the_callee();
    return finish();
}
