// skip: tcc
#include "check.h"

typedef int *const restrict fixed;

YC_GENERATOR(int) static void each(int first[const restrict], fixed second) {
    int third = 3, fourth = 4;
    int *restrict others[2] = {&third, &fourth};
    yc_yield(*first);
    yc_yield(*second);
    yc_yield(*others[0] + *others[1]);
}

YC_GENERATOR(int) static void caller(void) {
    int first = 1, second = 2;
    each(&first, &second);
}

int main(void) {
    GENERATE(caller, "1 2 7");
    return finish();
}
