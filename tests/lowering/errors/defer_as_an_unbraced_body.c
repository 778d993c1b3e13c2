#include <yieldc.h>

YC_COROUTINE void task(int count) {
    if (count)
        // error: block
        yc_defer(count--;);
}
