#include <yieldc.h>

YC_COROUTINE void task() {
    yc_yield();
}

void drive() {
    yc_frame(task) frame;
    // error: deleted
    auto copy = frame;
}
