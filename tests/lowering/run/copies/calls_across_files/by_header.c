#include "shared.h"

YC_GENERATOR(int) _Bool is_odd(int value) {
    if (calls++ == pause_at)
        yc_yield();
    return value % 2;
}

YC_GENERATOR(int) struct pair swapped(struct pair pair) {
    const struct pair other = {pair.second, by_prototype(pair.first)};
    return other;
}
