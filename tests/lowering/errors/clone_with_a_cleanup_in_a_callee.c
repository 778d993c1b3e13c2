#include <yieldc.h>

void release(void);

YC_COROUTINE void callee(void) {
    yc_defer(release(););
    yc_yield();
}

YC_COROUTINE void task(void) {
    callee();
}

void copy(yc_frame(task) *to, yc_frame(task) *from) {
    // error: cleanup|yc_defer
    yc_clone(task, to, from);
}
