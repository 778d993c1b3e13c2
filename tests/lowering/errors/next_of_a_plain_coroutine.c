#include <yieldc.h>

YC_COROUTINE void task(void) {}

void plain(void) {
    yc_frame(task) frame;
    int out;
    // error: yc_resume|YC_GENERATOR
    yc_next(task, &frame, &out);
}
