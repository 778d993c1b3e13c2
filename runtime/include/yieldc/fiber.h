/* Fibers: functions that can suspend at any call depth. Usable without the yieldc tool.
 *
 * Each thread has its own engine, and a fiber stays on the thread that created it. By default the
 * fibers of a thread share one stack, so a local's address is good only while its fiber runs. */
#ifndef YIELDC_FIBER_H
#define YIELDC_FIBER_H

#include "detail/stackful.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct yc_fiber yc_fiber;
typedef void *(*yc_fiber_function)(void *argument);

/* After an error, every fiber is as it was. */
typedef enum yc_fiber_status {
    YC_FIBER_CANCELLING = -6,   /* a cleanup tried to yield */
    YC_FIBER_OUTSIDE = -5,      /* no fiber is running */
    YC_FIBER_WRONG_THREAD = -4, /* another thread created the fiber */
    YC_FIBER_FINISHED = -3,     /* the fiber has already returned */
    YC_FIBER_BUSY = -2,         /* the fiber is running, or has resumed the one that is */
    YC_FIBER_NO_MEMORY = -1,
    YC_FIBER_OK = 0, /* from a resume: the fiber returned */
    YC_FIBER_YIELDED /* from a resume: the fiber yielded */
} yc_fiber_status;

typedef enum yc_fiber_state {
    YC_FIBER_STATE_FRESH,
    YC_FIBER_STATE_SUSPENDED,
    YC_FIBER_STATE_RUNNING, /* also while it waits for a fiber that it resumed */
    YC_FIBER_STATE_DONE
} yc_fiber_state;

/* A fiber on the shared stack, or null without memory. The first resume calls `function`. */
yc_fiber *yc_fiber_create(yc_fiber_function function, void *argument);
/* The same with a stack of its own, where locals stay put. A size of 0 means the default. */
yc_fiber *yc_fiber_create_private(yc_fiber_function function, void *argument, size_t stack_size);

/* Runs the fiber until it yields or returns, and stores that value in `*received` unless null.
 * `value` goes to the yield where the fiber waits; the first resume's is dropped. */
yc_fiber_status yc_fiber_resume(yc_fiber *fiber, void *value, void **received);
/* Hands `value` to the resumer, and stores the next resume's value in `*received` unless null. */
yc_fiber_status yc_fiber_yield(void *value, void **received);

/* Runs a suspended fiber's cleanups, abandons its calls and frees it. Harmless on null. */
yc_fiber_status yc_fiber_destroy(yc_fiber *fiber);
/* Destroys every fiber that this thread created. Call it outside them. */
yc_fiber_status yc_fiber_destroy_all(void);

yc_fiber_state yc_fiber_state_of(const yc_fiber *fiber);
/* The running fiber; null outside one, and in a scheduler's task. */
yc_fiber *yc_fiber_current(void);
/* What the fiber holds: its record, and its saved or used stack. */
size_t yc_fiber_bytes(const yc_fiber *fiber);
const char *yc_fiber_status_name(yc_fiber_status status);

/* Has `run(argument)` called, on the fiber's stack, if the running fiber or task is destroyed
 * before the matching pop. `cleanup` is usually a local. Pop before returning. */
typedef yc_guard yc_fiber_cleanup;
yc_fiber_status yc_fiber_push_cleanup(yc_fiber_cleanup *cleanup, void (*run)(void *),
                                      void *argument);
/* Drops the cleanup, and any pushed after it, without running them. */
void yc_fiber_pop_cleanup(yc_fiber_cleanup *cleanup);

/* Sets the size of the stacks that any thread maps from now on, for stackful coroutines too, and
 * returns the previous one. 0 restores the default: the environment's YC_STACK_SIZE, or 32 MiB
 * (1 MiB with 32-bit pointers). Pages cost memory only once touched. */
size_t yc_set_stack_size(size_t bytes);
/* Gives back what this thread keeps for reuse: spare blocks, unused stacks, and the pages that deep
 * calls touched on a shared stack. */
void yc_fiber_trim(void);

#ifdef __cplusplus
}
#endif

#endif
