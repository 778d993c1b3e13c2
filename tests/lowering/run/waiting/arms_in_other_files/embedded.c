#include "check.h"

YC_COROUTINE static void ticks(int steps) {
    yc_defer(note(steps));
    while (steps > 0) {
        yc_yield();
        steps--;
    }
}

YC_COROUTINE int shorter(int left, int right) {
    return yc_race(ticks(left), ticks(right));
}

YC_COROUTINE int depth_of(int depth) {
    yc_defer(note(10 + depth));
    yc_yield();
    return depth == 0 ? 0 : 1 + depth_of(depth - 1);
}
