#include <yieldc.h>

YC_COROUTINE void task(void) {
    for (;;) {
        // error: yc_defer|break
        yc_defer(break;);
    }
}
