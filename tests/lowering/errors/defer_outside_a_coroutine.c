#include <yieldc.h>

void plain(int *count) {
    // error: YC_COROUTINE
    yc_defer(++*count;);
}
