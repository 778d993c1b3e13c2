#include <yieldc.h>

YC_COROUTINE void task(const int &count = 1) {
    yc_wait_until(count > 0);
}

void drive() {
    yc_frame(task) frame;
    // error: its default is a temporary
    yc_init(task, &frame);
}
