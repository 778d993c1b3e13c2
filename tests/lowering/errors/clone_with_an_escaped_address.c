#include <yieldc.h>

void keep(int *address);

YC_COROUTINE void task(void) {
    int local = 0;
    keep(&local);
    yc_yield();
}

void copy(yc_frame(task) *to, yc_frame(task) *from) {
    // error: address
    yc_clone(task, to, from);
}
