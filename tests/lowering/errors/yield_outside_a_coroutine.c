#include <yieldc.h>

void plain(void) {
    // error: YC_COROUTINE|YC_GENERATOR
    yc_yield();
}
