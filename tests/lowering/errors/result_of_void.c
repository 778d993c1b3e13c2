#include <yieldc.h>

YC_COROUTINE void task(void) {}

void plain(void) {
    yc_frame(task) frame;
    int out;
    // error: void|no result
    yc_result(task, &frame, &out);
}
