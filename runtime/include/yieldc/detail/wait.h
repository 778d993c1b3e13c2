/* The record that a frame keeps for one yc_await. Not for direct use.
 *
 *     status = yc_await(yc_channel_receive(channel, &value));
 *
 * is lowered to this, on either engine:
 *
 *     yc_wait_offer(&frame->wait);
 *     status = yc_wait_begin(&frame->wait, yc_channel_receive(channel, &frame->value));
 *     while (status == YC_TASK_PENDING) {
 *         ...suspend with YC_WAITING; if cancelled here, yc_wait_cancel(&frame->wait)...
 *         status = yc_wait_poll(&frame->wait);
 *     }
 *
 * The call is any expression that gives a yc_task_status, and is evaluated once. If it has to wait,
 * it takes the record on offer, notes there what is left to do, and gives YC_TASK_PENDING. It never
 * blocks, also when a fiber or main drives the frame, so that other arms can start.
 *
 *   - Nothing may suspend between the offer and yc_wait_begin.
 *   - What the arguments point to must last, and stay put, until the wait is over. The scheduler's
 *     own calls use it only inside yc_wait_poll, so a shared stack will do for them.
 *   - The record needs no initial value. While it is pending it must not be moved or copied. It may
 *     lie on a shared stack: the runtime then keeps a stand-in on the heap.
 *   - A wait takes its value, permit or wake only in the poll that ends it. Polls may come at any
 *     time, and need not come in every resume. */
#ifndef YIELDC_DETAIL_WAIT_H
#define YIELDC_DETAIL_WAIT_H

#include "../task_status.h"
#include "support.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A ring of waiters, through the thing that they wait for. There, nulls mean that it is empty. */
typedef struct yc_links {
    struct yc_links *next, *previous;
} yc_links;

/* The members are the runtime's. src/scheduler/wait.h says which is in use when. */
typedef struct yc_wait {
    union {
        yc_links links;
        size_t timer_place;
        struct {
            const struct yc_waker_type *type;
            void *object;
        } call;
    } as;
    union {
        void *value;
        unsigned long long time;
    } with;
    union {
        struct yc_wait *sibling;
        struct yc_driver *driver;
    } owner;
    const char *where;
    yc_wide_state task;
    unsigned char kind, use, turn;
    signed char status;
} yc_wait;

void yc_wait_offer(yc_wait *wait);
/* Ends the offer, and passes on what the call gave. */
yc_task_status yc_wait_begin(yc_wait *wait, yc_task_status given);
/* YC_TASK_PENDING until the wait is over. A join may throw here; cancel the record then. */
yc_task_status yc_wait_poll(yc_wait *wait);
/* Harmless at any time after the offer: if the call threw, if the wait is over, or twice. Also
 * harmless on a record of zeros. */
void yc_wait_cancel(yc_wait *wait);

/* For saving a frame with a pending record. A sleep or a yield gives null, and sets the nanoseconds
 * that are left. Any other gives what it is doing, such as "receiving", and can't be saved. */
const char *yc_wait_save(const yc_wait *wait, unsigned long long *left);
/* Fills in a pending record whose sleep starts at its first poll. Until then the scheduler knows
 * nothing of it, so it may be copied or dropped. `where` may be null, and must outlive the wait. */
void yc_wait_load(yc_wait *wait, unsigned long long left, const char *where);

#ifdef __cplusplus
}
#endif

#endif
