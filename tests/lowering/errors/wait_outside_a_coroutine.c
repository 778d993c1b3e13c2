#include <yieldc.h>

void plain(int ready) {
    // error: YC_COROUTINE
    yc_wait_until(ready);
}
