// aborts: a longjmp has left an arm
// skip: stackful
#include "check.h"

#include <setjmp.h>
#include <yieldc/scheduler.h>

YC_COROUTINE static void fails(jmp_buf *handler) {
    yc_yield();
    longjmp(*handler, 1);
}

// warning: a longjmp must not leave an arm of this yc_race
YC_COROUTINE static void limited(void) {
    jmp_buf handler;
    if (setjmp(handler) == 0)
        yc_race(fails(&handler), yc_await(yc_task_park()));
}

int main(void) {
    yc_task_spawn_handle(yc_new(limited));
    yc_scheduler_run();
    return finish();
}
