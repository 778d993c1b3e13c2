#include <yieldc.h>

YC_GENERATOR(int) void task(void) {
    int *cell = &(int){1};
    yc_yield(0);
    yc_yield(*cell);
}

void copy(yc_frame(task) *to, yc_frame(task) *from) {
    // error: address
    yc_clone(task, to, from);
}
