#include <yieldc.h>

YC_COROUTINE void task(int count) {
    // error: yc_defer
    goto past;
    yc_defer(count--;);
past:
    yc_yield();
}
