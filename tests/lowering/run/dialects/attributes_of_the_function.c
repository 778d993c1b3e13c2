// flags: -std=gnu11
// skip: tcc clang
#include "check.h"

#include <limits.h>

// Without the attribute, the comparison is folded to 1, or the sanitizer objects.
YC_GENERATOR(int) static void wraps(void) __attribute__((__optimize__("wrapv"), cold));

YC_GENERATOR(int) static void wraps(void) {
    int largest = opaque(INT_MAX);
    yc_yield(0);
    yc_yield(largest + 1 > largest);
}

// warning: 'weak' has no effect
YC_GENERATOR(int) __attribute__((weak)) void fallback(void) {
    yc_yield(1);
}

// warning: 'no_reorder' has no effect
YC_GENERATOR(int) __attribute__((no_reorder)) static void only_gcc_knows(void) {
    yc_yield(2);
}

int main(void) {
    GENERATE(wraps, "0 0");
    GENERATE(fallback, "1");
    GENERATE(only_gcc_knows, "2");
    return finish();
}
