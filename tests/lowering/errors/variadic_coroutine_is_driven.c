#include <yieldc.h>

YC_COROUTINE YC_STACKFUL void logs(int count, ...) {}

void plain(void) {
    // error: variadic
    yc_new(logs, 1, 2);
}
