#include "shared.h"

YC_GENERATOR(int) int by_prototype(int value) {
    if (calls++ == pause_at)
        yc_yield();
    return value;
}

YC_GENERATOR(int) struct pair pair_by_prototype(int depth) {
    struct pair pair = {0, 0};
    pair.first = by_prototype(depth);
    pair.second = written_once(depth);
    return pair;
}
