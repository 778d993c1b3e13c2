#include <yieldc.h>
#include <yieldc/scheduler.h>

YC_COROUTINE static void descend(int depth) {
    if (depth > 0)
        descend(depth - 1);
    yc_yield();
}

YC_COROUTINE static void allocates(void) {
    yc_all(descend(1), descend(2));
}

YC_COROUTINE static void awaits(void) {
    yc_await(yc_task_yield());
}

void copy(yc_frame(allocates) *deep, yc_frame(awaits) *waiting) {
    // error: 'allocates' can't be cloned safely: it runs 'descend' as an arm, which takes memory
    yc_clone(allocates, deep, deep + 1);
    // error: 'awaits' can't be cloned safely: it has a yc_await
    yc_clone(awaits, waiting, waiting + 1);
}
