#include <yieldc.h>

// error: YC_STACKLESS
YC_COROUTINE YC_STACKLESS YC_STACKFUL void task(void) {
    yc_yield();
}
