// flags: -std=c++11
#include <yieldc.h>

// error: needs C\+\+14
YC_COROUTINE void task() {
    yc_yield();
}

// Neither of these draws another message.
YC_COROUTINE void other() {
    task();
}

void drive() {
    yc_frame(task) frame;
    frame.resume();
}
