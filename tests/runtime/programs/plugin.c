/* A library that leaves fibers and tasks behind, for host.c to unload. */
#include <yieldc/scheduler.h>

static void count(void *cleanups) {
    ++*(int *)cleanups;
}

static void *linger(void *cleanups) {
    yc_fiber_cleanup cleanup;
    yc_fiber_push_cleanup(&cleanup, count, cleanups);
    for (;;)
        yc_fiber_yield(NULL, NULL);
    return NULL;
}

/* Leaves three cleanups pending, each of which adds one. */
void work(int *cleanups) {
    yc_fiber_resume(yc_fiber_create(linger, cleanups), NULL, NULL);
    yc_fiber_resume(yc_fiber_create_private(linger, cleanups, 0), NULL, NULL);
    yc_task_spawn(linger, cleanups);
    yc_task_yield();
}
