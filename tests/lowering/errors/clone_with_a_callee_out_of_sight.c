#include <yieldc.h>

YC_COROUTINE void elsewhere(void);

YC_COROUTINE void task(void) {
    elsewhere();
}

void copy(yc_frame(task) *to, yc_frame(task) *from) {
    // error: elsewhere
    yc_clone(task, to, from);
}
