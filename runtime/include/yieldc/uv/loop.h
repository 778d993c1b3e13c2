/* Has a libuv loop run the tasks of its thread. Their sleeps and timeouts share one libuv timer.
 *
 *     yc_uv_scheduler scheduler;
 *     yc_uv_attach(&scheduler, loop);
 *     ...spawn tasks...
 *     uv_run(loop, UV_RUN_DEFAULT);       until the tasks have ended, and the other handles
 *     yc_uv_detach(&scheduler);
 *     uv_run(loop, UV_RUN_DEFAULT);       closes its handles
 */
#ifndef YIELDC_UV_LOOP_H
#define YIELDC_UV_LOOP_H

#include "../waker.h"

#include <uv.h>

typedef struct yc_uv_scheduler {
    uv_prepare_t step; /* gives the tasks a turn before the loop blocks */
    uv_idle_t hurry;   /* keeps it from blocking */
    uv_timer_t timer;  /* ends its wait when a sleep is over */
    uv_async_t signal; /* ends it for another thread, and keeps the loop alive while tasks live */
    uv_thread_t thread;
} yc_uv_scheduler;

static inline void yc_uv_on_hurry(uv_idle_t *hurry) {
    (void)hurry;
}

static inline void yc_uv_on_timer(uv_timer_t *timer) {
    (void)timer;
}

static inline void yc_uv_on_step(uv_prepare_t *step) {
    const uint64_t millisecond = 1000000;
    yc_uv_scheduler *scheduler = (yc_uv_scheduler *)step->data;
    uint64_t idle;
    const yc_task_status status = yc_scheduler_step(&idle);
    if (uv_is_closing((uv_handle_t *)step))
        return; /* a task has detached it */

    if (status == YC_TASK_OK)
        uv_unref((uv_handle_t *)&scheduler->signal);
    else
        uv_ref((uv_handle_t *)&scheduler->signal);
    if (idle == 0)
        uv_idle_start(&scheduler->hurry, yc_uv_on_hurry);
    else
        uv_idle_stop(&scheduler->hurry);
    if (idle == 0 || idle == YC_FOREVER) {
        uv_timer_stop(&scheduler->timer);
    } else {
        uv_update_time(step->loop);
        uv_timer_start(&scheduler->timer, yc_uv_on_timer, ((idle - 1) / millisecond) + 1, 0);
    }
}

static inline void yc_uv_on_notify(void *context) {
    yc_uv_scheduler *scheduler = (yc_uv_scheduler *)context;
    const uv_thread_t thread = uv_thread_self();
    if (uv_thread_equal(&thread, &scheduler->thread))
        uv_idle_start(&scheduler->hurry, yc_uv_on_hurry);
    else
        uv_async_send(&scheduler->signal);
}

/* Call it on the loop's thread, which can have one at a time. Gives 0 or a libuv error. */
static inline int yc_uv_attach(yc_uv_scheduler *scheduler, uv_loop_t *loop) {
    int error;
    scheduler->thread = uv_thread_self();
    if (yc_scheduler_set_notify(yc_uv_on_notify, scheduler) != YC_TASK_OK)
        return UV_ENOMEM;
    if ((error = uv_async_init(loop, &scheduler->signal, NULL)) != 0) {
        yc_scheduler_set_notify(NULL, NULL);
        return error;
    }
    uv_timer_init(loop, &scheduler->timer);
    uv_idle_init(loop, &scheduler->hurry);
    uv_idle_start(&scheduler->hurry, yc_uv_on_hurry);
    uv_prepare_init(loop, &scheduler->step);
    scheduler->step.data = scheduler;
    uv_prepare_start(&scheduler->step, yc_uv_on_step);
    uv_unref((uv_handle_t *)&scheduler->step);
    return 0;
}

/* Leaves the tasks as they are. As after any uv_close, the loop must run again before `scheduler`
 * may go. */
static inline void yc_uv_detach(yc_uv_scheduler *scheduler) {
    yc_scheduler_set_notify(NULL, NULL);
    uv_close((uv_handle_t *)&scheduler->step, NULL);
    uv_close((uv_handle_t *)&scheduler->hurry, NULL);
    uv_close((uv_handle_t *)&scheduler->timer, NULL);
    uv_close((uv_handle_t *)&scheduler->signal, NULL);
}

#endif
