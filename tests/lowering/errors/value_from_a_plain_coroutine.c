#include <yieldc.h>

YC_COROUTINE void task(void) {
    // error: YC_GENERATOR
    yc_yield(1);
}
