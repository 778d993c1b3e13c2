#include <yieldc.h>

YC_COROUTINE void later();

void drive() {
    // error: complete only after its definition
    yc_frame(later) frame;
}

YC_COROUTINE void later() {
    yc_yield();
}
