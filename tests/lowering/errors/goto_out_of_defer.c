#include <yieldc.h>

YC_COROUTINE void task(void) {
    // error: yc_defer|jump
    yc_defer(goto out;);
out:;
}
