#include "check.h"

YC_GENERATOR(int) static void helper(void) {
    struct pair {
        int values[1];
    } pair = {{1}};
    yc_yield(0);
    yc_yield(pair.values[opaque(0)]);
}

YC_GENERATOR(int) void left(void) {
    helper();
}
