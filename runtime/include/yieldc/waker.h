/* Waiting calls of your own, and the scheduler beside other loops and threads.
 *
 *     static void on_done(struct request *request) { yc_wake(request->waker, YC_TASK_OK); }
 *     static void cancel(yc_waker *waker, yc_bool was_woken) {
 *         if (!was_woken)
 *             abort_request(yc_waker_object(waker));
 *     }
 *     static const yc_waker_type sending = {"sending", NULL, cancel};
 *
 *     yc_task_status send_request(struct request *request) {
 *         yc_task_status status;
 *         yc_waker *waker = yc_waker_open(&sending, request, NULL, YC_HERE, &status);
 *         if (!waker)
 *             return status;
 *         request->waker = waker;
 *         start_request(request, on_done);
 *         return yc_waker_wait(waker);
 *     }
 *
 * Such a call works wherever the scheduler's own do: in yc_await, yc_task_await, a fiber or main.
 */
#ifndef YIELDC_WAKER_H
#define YIELDC_WAKER_H

#include "scheduler.h"

#ifdef __cplusplus
extern "C" {
#endif

/* One wait. It stays at its address until `finish` or `cancel` is called, and is gone after that.
 */
typedef yc_wait yc_waker;

/* Exactly one of the two functions is called for each wait. Either may be null. */
typedef struct yc_waker_type {
    const char *doing; /* for the dump */
    /* Runs in the waiter as it goes on, and gives the call's status. Hand over results here. It may
     * throw. */
    yc_task_status (*finish)(yc_waker *waker, yc_task_status status);
    /* The waiter lost a race, or its task was stopped or cancelled. Make sure that nothing uses the
     * waker, or the waiter's memory, again. If it was woken, keep the result for the next call. */
    void (*cancel)(yc_waker *waker, yc_bool was_woken);
} yc_waker_type;

/* Begins a wait, which carries two pointers of yours. If this gives null, start nothing and return
 * `*status`: there was an error, or yc_task_await is repeating a call, whose value, unless null,
 * replaces the first. */
yc_waker *yc_waker_open(const yc_waker_type *type, void *object, void *value, const char *where,
                        yc_task_status *status);
/* Must follow, as the call's last act. Return what it gives. */
yc_task_status yc_waker_wait(yc_waker *waker);
/* Ends the wait with a status other than YC_TASK_PENDING, and runs none of the waiter's code. Only
 * the first wake counts. It may come before yc_waker_wait, as when an operation fails to start, and
 * that then returns at once. Call it on the waiter's thread; from any other, ring a bell. */
void yc_wake(yc_waker *waker, yc_task_status status);

/* Whether it belongs to a yc_driver, so that no scheduler or poller serves it. */
yc_bool yc_waker_is_driven(const yc_waker *waker);

/* Both can be assigned to. */
#define yc_waker_object(waker) ((waker)->as.call.object)
#define yc_waker_value(waker) ((waker)->with.value)

/* A wake from another thread or from an interrupt. It starts as zeros, and must last until every
 * ring and wait has returned. */
typedef struct yc_bell {
    struct yc_bell *next;
    void *scheduler;
    yc_waker *waiter;
    yc_bool is_rung;
} yc_bell;
#define YC_BELL_INIT {NULL, NULL, NULL, 0}

/* The waiter sees all that was written before the ring. Not for a POSIX signal handler. */
void yc_bell_ring(yc_bell *bell);
/* Waits for a ring. Those that came since the last wait count as one. A bell has one waiter at a
 * time, and no deadlock is reported while it has. */
#define yc_bell_wait(bell) yc_bell_wait_at(bell, YC_HERE)
yc_task_status yc_bell_wait_at(yc_bell *bell, const char *where);

/* There are three ways to combine tasks with another event loop. None is for bare metal. */

/* 1. The loop calls yc_scheduler_step. `notify` asks it for a step before the time that the last
 * one gave, since a task has become ready. A ring calls it on the ringer's thread, under a lock, so
 * it must be safe there and do no more than signal the loop. Null removes it. */
yc_task_status yc_scheduler_set_notify(void (*notify)(void *context), void *context);

/* 2. The scheduler calls the loop, in place of sleeping. */
typedef struct yc_poller {
    /* Waits at most so many nanoseconds, or YC_FOREVER, and calls yc_wake for what has happened. It
     * may return early. Busy tasks delay a call with 0 by some dozens of turns. */
    void (*poll)(struct yc_poller *poller, uint64_t timeout);
    /* Makes the present or the next `poll` return. Called by a ring, as `notify` is. */
    void (*interrupt)(struct yc_poller *poller);
    /* Unless null, called when the thread has ended and its tasks are gone. When a library is
     * unloaded, another thread calls it, and the waits have not been cancelled. */
    void (*close)(struct yc_poller *poller);
    /* Keep this at the number of waits that `poll` may end. At 0 it isn't called. Above 0 no
     * deadlock is reported, and yc_scheduler_step asks for a step every millisecond. */
    size_t waits;
} yc_poller;

/* A thread has one at most, so a second gives YC_TASK_BUSY. Null removes it without closing it. */
yc_task_status yc_scheduler_set_poller(yc_poller *poller);
yc_poller *yc_scheduler_poller(void);

/* 3. The loop resumes a coroutine itself, on any thread, with no scheduler:
 *
 *     yc_driver_enter(&driver);
 *     status = yc_handle_resume(handle);
 *     needs_polling = yc_driver_leave(&driver);
 *
 * The wakers that its yc_awaits open meanwhile belong to the driver. Their wakes, its resumes and
 * its destruction must not overlap, as on a strand. A call of the scheduler's own that would have
 * to wait there gives YC_TASK_NESTED. */
typedef struct yc_turn { /* the runtime's */
    yc_wait *offer;
    struct yc_driver *driver;
    const void *deepest;
    size_t arm_path;
    unsigned pending;
    unsigned char number;
    yc_bool polls, wants_input;
} yc_turn;

/* It starts as zeros but for `wake`. */
typedef struct yc_driver {
    /* yc_wake calls this last, to ask for a resume. That may be in the middle of a resume, and
     * otherwise it may resume at once. */
    void (*wake)(struct yc_driver *driver);
    yc_turn outer;
    unsigned char turns;
} yc_driver;

void yc_driver_enter(yc_driver *driver);
/* Call it also if the resume throws. After YC_WAITING, true means that the coroutine, or one of its
 * arms, waits in a yc_wait_until, for which no wake will come. */
yc_bool yc_driver_leave(yc_driver *driver);

#ifdef __cplusplus
}
#endif

#endif
