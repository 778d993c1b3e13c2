/* What generated code calls to run a coroutine on a fiber. Not for direct use. */
#ifndef YIELDC_DETAIL_STACKFUL_H
#define YIELDC_DETAIL_STACKFUL_H

#include "plain_calls.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A started coroutine: its fiber, and its own copy of the result, the yielded value and the inbox.
 * From then on the fiber touches nothing of its driver's that may lie on a shared stack. */
typedef struct yc_stackful yc_stackful;

typedef struct yc_stackful_type {
    void *(*entry)(void *frame); /* calls the function with the frame's arguments; gives null */
    yc_bool private_stack;
    /* `entry` gets a copy of the frame, and leaves the result there. Or else these are 0: it reads
     * the driver's frame only before the call, and copies the result to yc_stackful_result(). */
    size_t frame_size, frame_align;
    size_t result_offset, result_size;
    const char *yielded; /* the type's canonical name, or null */
    size_t yielded_size, yielded_align;
    const char *received;
    size_t received_size, received_align;
} yc_stackful_type;

/* Starts the coroutine if *self is null, and runs it to its next suspension. On YC_DONE the result
 * is in `frame` and *self is null again. */
yc_status yc_stackful_step(yc_stackful **self, const yc_stackful_type *type, void *frame,
                           yc_io *io);
/* The same for a coroutine that may destroy its own frame, as long as it then returns. If it does,
 * this gives YC_OUTLIVED, and puts the result into `remains`, which is laid out like the frame. */
yc_status yc_stackful_step_or_outlive(yc_stackful **self, const yc_stackful_type *type, void *frame,
                                      yc_io *io, void *remains);
#define YC_OUTLIVED YC_CALLING
/* yc_stackful_step for a twin, which yields and receives whatever its driver does. */
yc_status yc_stackful_step_twin(yc_stackful **self, const yc_stackful_type *type, void *frame,
                                yc_io *io);
/* Runs the guards on the coroutine's own stack, innermost first, and frees it. *self may be null,
 * and is before any guard runs. A running coroutine aborts once it suspends or returns. */
void yc_stackful_cancel(yc_stackful **self);

/* The rest is called on the fiber, and acts on the innermost running stackful coroutine. */

/* Aborts with a message that starts with `where` unless such a coroutine runs and has these types.
 * A null type matches any. */
void yc_stackful_require(const char *yielded, const char *received, const char *where);
/* Its own io, which stays at one address. `out` is null unless it is a generator. */
yc_io *yc_stackful_io(void);
/* A copy for the lowered coroutines that it steps, which also tells them of its driver. */
typedef struct yc_callees_io {
    yc_io io;
    yc_values values;
} yc_callees_io;
yc_io *yc_stackful_callees_io(yc_callees_io *room);
/* Room for its result, which may not be aligned. */
void *yc_stackful_result(void);
/* Does not return if the coroutine is cancelled meanwhile. */
void yc_stackful_suspend(yc_status status);
/* Fails the coroutine: it gives `error` until it is cancelled. Does not return. */
void yc_stackful_fail(yc_status error);
/* Runs an initialised frame to its end, passing on its suspensions, with a chain of its own.
 * Cancelling unwinds that chain, cancels the frame and then calls `release` on it, if not null. */
void yc_stackful_await(const yc_type *type, void *frame, void (*release)(void *));

/* Leaves the innermost C++ handler. It serves as a guard's `cancel`. */
void yc_stackful_end_handler(void *unused);

/* Cleanups to run if the coroutine is cancelled. */
typedef struct yc_guard {
    struct yc_guard *outer;
    void (*cancel)(void *locals);
    void *locals;
} yc_guard;

void yc_guard_enter(yc_guard *guard, void (*cancel)(void *), void *locals);
/* Also drops any guard above it, which a longjmp may have left behind. */
void yc_guard_leave(yc_guard *guard);

/* For cancelling by a C++ exception: see <yieldc/cxx/unwinding.hpp>. */

/* Says whether a guard that is now entered will throw, and gives the earlier answer. */
yc_bool yc_stackful_set_unwinding(yc_bool is_unwinding);
/* For an object that such an exception would destroy anyway. */
void yc_guard_enter_unless_unwinding(yc_guard *guard, void (*cancel)(void *), void *object);
/* Runs the guards that are left. Does not return. */
void yc_stackful_finish_cancelling(void);

#ifdef __cplusplus
}
#endif

#endif
