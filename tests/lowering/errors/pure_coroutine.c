#include <yieldc.h>

// error: drop calls
YC_COROUTINE __attribute__((pure)) int answer(void) {
    yc_yield();
    return 42;
}
