/* A cooperative scheduler for fibers and coroutine handles. Each thread has its own.
 *
 * A call that has to wait does so in the way that its caller can:
 *   - under yc_await it gives YC_TASK_PENDING, and the coroutine suspends until the wait is over;
 *   - a fiber task suspends;
 *   - a handle task gets YC_TASK_PENDING, suspends, and repeats the call: see yc_task_await.
 *     One that goes on without repeating it aborts the program;
 *   - code outside any task, called "main" here, runs the tasks meanwhile. */
#ifndef YIELDC_SCHEDULER_H
#define YIELDC_SCHEDULER_H

#include "descriptors.h"
#include "detail/arms.h"
#include "detail/wait.h"
#include "fiber.h"
#include "handle.h"

#include <stdint.h>
#if __STDC_HOSTED__
#include <stdio.h>
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* A task's id, never 0. It becomes unknown once the task is joined, or has ended detached. */
typedef uint64_t yc_task;

const char *yc_task_status_name(yc_task_status status);

/* A time in nanoseconds that never comes. */
#define YC_FOREVER UINT64_MAX

/* Makes one of the waiting calls below from a coroutine, which needs <yieldc.h>. `call` is
 * evaluated again after a wait, so its arguments must have no side effects. */
#define yc_task_await(status, call)                                                                \
    yc_wait_until(((status) = (call)) != YC_TASK_PENDING || yc_task_note_awaited())

/* Each queues a task and gives its id, or 0 without memory. */
yc_task yc_task_spawn(yc_fiber_function function, void *argument);
yc_task yc_task_spawn_private(yc_fiber_function function, void *argument, size_t stack_size);
/* The scheduler destroys the handle, also when this fails. */
yc_task yc_task_spawn_handle(yc_handle handle);

/* Main has an id too, by which it can be woken or given way to. */
yc_task yc_task_current(void);

/* Goes to the back of the queue. */
#define yc_task_yield() yc_task_yield_at(YC_HERE)
/* The same, with `task` run next. */
#define yc_task_yield_to(task) yc_task_yield_to_at(task, YC_HERE)
/* Waits for the task's end and forgets it. Unless null, `result` gets what it returned: a fiber's
 * `void *`, or a value of the coroutine's return type. A task has at most one joiner. Rethrows
 * the exception that ended a C++ coroutine. */
#define yc_task_join(task, result) yc_task_join_at(task, result, YC_HERE)
#define yc_task_sleep(nanoseconds) yc_task_sleep_at(nanoseconds, YC_HERE)
/* Waits for yc_task_wake. One wake that came earlier counts. */
#define yc_task_park() yc_task_park_at(YC_FOREVER, YC_HERE)
#define yc_task_park_for(nanoseconds) yc_task_park_at(nanoseconds, YC_HERE)

yc_task_status yc_task_wake(yc_task task);
/* Ends a task that is not running, and runs its cleanups now. It must still be joined or detached.
 * Harmless on a finished one. */
yc_task_status yc_task_cancel(yc_task task);
/* Asks a task to stop. Its pending waits give YC_TASK_STOPPED, and so does every waiting call but a
 * yield, until it accepts the stop. It can then wait again while it cleans up. */
yc_task_status yc_task_stop(yc_task task);
/* Each tells whether the running task has been asked to stop. */
yc_bool yc_task_is_stopping(void);
yc_bool yc_task_accept_stop(void);
/* Has the task forgotten when it ends, in place of a join. Its exception is then fatal. */
yc_task_status yc_task_detach(yc_task task);

/* A queue of at most `capacity` values, which are copied. Waiters are served in order. */
typedef struct yc_channel yc_channel;

/* Null without memory, or if `capacity` is 0. */
yc_channel *yc_channel_create(size_t value_size, size_t capacity);
/* The same in storage of yours, as bare metal needs. Null if that is too small or misaligned.
 *
 *     static YC_CHANNEL_STORAGE(int, 8) storage;
 *     yc_channel *channel = yc_channel_create_in(&storage, sizeof storage, sizeof(int), 8); */
yc_channel *yc_channel_create_in(void *storage, size_t size, size_t value_size, size_t capacity);
#define YC_CHANNEL_HEADER_WORDS 16
#define YC_CHANNEL_STORAGE(type, capacity)                                                         \
    struct {                                                                                       \
        void *header[YC_CHANNEL_HEADER_WORDS];                                                     \
        unsigned char values[sizeof(type) * (capacity)];                                           \
    }
#define yc_channel_send(channel, value) yc_channel_send_at(channel, value, YC_HERE)
/* A null `value` drops what was received. */
#define yc_channel_receive(channel, value) yc_channel_receive_at(channel, value, YC_HERE)
yc_task_status yc_channel_try_send(yc_channel *channel, const void *value);
yc_task_status yc_channel_try_receive(yc_channel *channel, void *value);
/* Sends fail from now on, and receives once the queue is empty. */
yc_task_status yc_channel_close(yc_channel *channel);
/* YC_TASK_BUSY until every wait for it has returned. Harmless on null. */
yc_task_status yc_channel_destroy(yc_channel *channel);

/* The next three are main's, and give YC_TASK_BUSY in a task. */

/* Runs until every task has ended. */
yc_task_status yc_scheduler_run(void);
/* For another event loop: gives the ready tasks a turn and never sleeps. YC_TASK_PENDING while
 * tasks remain. Unless null, `idle` gets the nanoseconds until the next step is due. */
yc_task_status yc_scheduler_step(uint64_t *idle);
/* Cancels and forgets every task. The thread's end does the same. */
yc_task_status yc_scheduler_clear(void);

typedef enum yc_task_state {
    YC_TASK_STATE_READY,
    YC_TASK_STATE_RUNNING,
    YC_TASK_STATE_JOINING,
    YC_TASK_STATE_SLEEPING,
    YC_TASK_STATE_PARKED,
    YC_TASK_STATE_SENDING,
    YC_TASK_STATE_RECEIVING,
    YC_TASK_STATE_POLLING, /* a handle, in a yc_wait_until of its own */
    YC_TASK_STATE_DONE,
    YC_TASK_STATE_CANCELLED,
    YC_TASK_STATE_FAILED,  /* a handle that ran out of memory, or threw */
    YC_TASK_STATE_LOCKING, /* a mutex or a semaphore */
    YC_TASK_STATE_WAITING  /* for an event, a bell or a waker */
} yc_task_state;

typedef struct yc_task_info {
    yc_task_state state;
    const char *name;   /* the coroutine's, "fiber" or "main" */
    const char *where;  /* "file:line" of the scheduler call that it waits in, or null */
    unsigned long line; /* a live handle's yc_handle_state, or 0 */
    yc_task joining;    /* the task that it joins, or whose mutex it waits for; or 0 */
    size_t bytes;       /* its record, and its stack bytes or frames */
} yc_task_info;

/* Takes constant time. `info` may be null. Of several waits, it tells of the oldest. */
yc_task_status yc_task_find(yc_task task, yc_task_info *info);
#if __STDC_HOSTED__
/* Prints a line for each live task and each finished one that has not been joined. */
void yc_scheduler_dump(FILE *out);
#endif

#undef yc_poll_later /* see detail/arms.h */
#define yc_poll_later() yc_ask_for_poll()

/* What the macros call. `where` must outlive the wait. */
#define YC_HERE __FILE__ ":" YC_LINE_TEXT(__LINE__)
#define YC_LINE_TEXT(line) YC_LINE_QUOTED(line)
#define YC_LINE_QUOTED(line) #line
/* Tells the scheduler that a YC_TASK_PENDING was not dropped. Gives false. */
yc_bool yc_task_note_awaited(void);
yc_task_status yc_task_yield_at(const char *where);
yc_task_status yc_task_yield_to_at(yc_task task, const char *where);
yc_task_status yc_task_join_at(yc_task task, void *result, const char *where);
yc_task_status yc_task_sleep_at(uint64_t nanoseconds, const char *where);
yc_task_status yc_task_park_at(uint64_t nanoseconds, const char *where);
yc_task_status yc_channel_send_at(yc_channel *channel, const void *value, const char *where);
yc_task_status yc_channel_receive_at(yc_channel *channel, void *value, const char *where);

#ifdef __cplusplus
}
#endif

#endif
