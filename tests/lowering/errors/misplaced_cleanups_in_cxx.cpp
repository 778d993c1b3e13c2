#include <yieldc.h>

void release(int *);

YC_COROUTINE void task(int count) {
    // error: can't suspend, since it also runs when the coroutine is destroyed
    yc_defer(yc_yield(););
    // error: would jump out of a yc_defer
    yc_defer(return;);
    // error: can't hold another
    yc_defer(yc_defer(count--;););
    if (count > 0)
        // error: can't be an unbraced body
        yc_defer(count--;);
    yc_yield();
}

YC_COROUTINE void skips(int count) {
    goto past;
    // error: jumps past this yc_defer
    yc_defer(count--;);
past:
    yc_yield();
}

void ordinary(int count) {
    // error: only be used in a coroutine
    yc_defer(count--;);
}
