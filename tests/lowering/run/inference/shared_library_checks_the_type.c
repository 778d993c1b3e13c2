// options: --infer
// aborts: shared_library_checks_the_type\.c:[0-9]+: .*same type
#include "check.h"

static void call(void (*function)(void)) {
    function();
}

YC_GENERATOR(int) static void on_int(void) {
    yc_yield(1);
}

YC_GENERATOR(double) static void on_double(void) {
    yc_yield(0.5);
}

YC_GENERATOR(double) void doubles(void);
YC_GENERATOR(double) void doubles(void) {
    call(on_double);
}

YC_GENERATOR(int) static void ints(void) {
    call(opaque(1) ? on_double : on_int);
}

int main(void) {
    RUN(ints);
    return 0;
}
