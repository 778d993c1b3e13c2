#include <yieldc.h>

YC_COROUTINE YC_STACKFUL void task(void) {
    yc_yield();
}

void copy(yc_frame(task) *to, yc_frame(task) *from) {
    // error: stackful
    yc_clone(task, to, from);
}
