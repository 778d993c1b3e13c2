#include <yieldc.h>

YC_COROUTINE void task(void) {
    // error: yc_defer
    yc_defer(yc_yield(););
}
