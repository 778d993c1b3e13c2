#include "check.h"

YC_COROUTINE double half(int steps);

YC_COROUTINE double half(int steps) {
    yc_defer(mark("half"));
    for (int i = 0; i < steps; i++)
        yc_yield();
    return steps / 2.0;
}
