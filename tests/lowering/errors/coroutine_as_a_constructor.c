// flags: -std=gnu2x
#include <yieldc.h>

// error: can't have the attribute 'constructor'
YC_COROUTINE __attribute__((cold, constructor)) static void starts(void) {
    yc_yield();
}

// error: can't have the attribute 'destructor'
[[gnu::destructor]] YC_COROUTINE YC_STACKFUL static void ends(void) {
    yc_yield();
}
