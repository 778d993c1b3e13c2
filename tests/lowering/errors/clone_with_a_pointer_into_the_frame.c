#include <yieldc.h>

YC_GENERATOR(int) void task(void) {
    int cells[2] = {1, 2};
    for (int *cell = cells; cell < cells + 2; cell++)
        yc_yield(*cell);
}

void copy(yc_frame(task) *to, yc_frame(task) *from) {
    // error: address
    yc_clone(task, to, from);
}
