#include <yieldc.h>

YC_COROUTINE void fill(int *target) {
    yc_yield();
    *target = 1;
}

YC_COROUTINE void task(void) {
    int local;
    fill(&local);
}

void copy(yc_frame(task) *to, yc_frame(task) *from) {
    // error: address
    yc_clone(task, to, from);
}
