/* What races and conditions tell the scheduler, if the program has one. Not for direct use.
 *
 * Each step of an arm that is a coroutine, and its cancelling, is bracketed:
 *
 *     yc_arm arm;                                 an ordinary local
 *     yc_arm_enter(&arm, 2);                      the arm's index
 *     status = ...step the arm...;
 *     yc_arm_leave(&arm, status);                 YC_DONE after cancelling it, or if it threw
 *
 * From this the scheduler learns whether the arm waits on a record, or in a yc_wait_until of its
 * own for which the task must be polled. It also keeps apart the arms' yc_task_awaits, which have
 * no record in the frame. An arm that is itself a yc_await needs no bracket.
 *
 * When no arm can go on, the race may report YC_WAITING or YC_NEEDS_INPUT if any arm did. Each
 * resume must then step every unfinished arm again, unless it ends with a yield. */
#ifndef YIELDC_DETAIL_ARMS_H
#define YIELDC_DETAIL_ARMS_H

#include "support.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct yc_arm {
    size_t outer_path;
    unsigned pending_before;
} yc_arm;

/* The references are weak, so that a race alone needs no library. */
#if defined(YC_DEFINES_ARM_HOOKS) ||                                                               \
    !(defined(__GNUC__) || defined(__clang__) || defined(__TINYC__))
#define YC_ARM_HOOK
#define YC_HAS_ARM_HOOK(hook) 1
#else
/* For tcc, the C library defines the usual spelling away. */
#define YC_ARM_HOOK __attribute((__weak__))
#define YC_HAS_ARM_HOOK(hook) (hook)
#endif

#ifdef __SDCC /* which can't build the scheduler */
#define yc_arm_enter(arm, index) ((void)(arm))
#define yc_arm_leave(arm, status) ((void)(arm))
#else
YC_ARM_HOOK void yc_note_arm_entered(yc_arm *arm, unsigned index);
YC_ARM_HOOK void yc_note_arm_left(const yc_arm *arm, yc_status status);

YC_STATIC void yc_arm_enter(yc_arm *arm, unsigned index) {
    arm->outer_path = 0;
    arm->pending_before = 0;
    if (YC_HAS_ARM_HOOK(yc_note_arm_entered))
        yc_note_arm_entered(arm, index);
}

YC_STATIC void yc_arm_leave(const yc_arm *arm, yc_status status) {
    if (YC_HAS_ARM_HOOK(yc_note_arm_left))
        yc_note_arm_left(arm, status);
}
#endif

/* The status with which a yc_wait_until suspends. No wake will come for it, so a scheduler has to
 * poll, even if this resume has left some other frame in a yc_await. Outside Linux a weak reference
 * may cost flash or not link, so that is left to files that include <yieldc/scheduler.h>. */
#ifndef __SDCC
YC_ARM_HOOK void yc_note_condition(void);

YC_STATIC yc_status yc_ask_for_poll(void) {
    if (YC_HAS_ARM_HOOK(yc_note_condition))
        yc_note_condition();
    return YC_WAITING;
}
#endif
#if __STDC_HOSTED__ && defined(__linux__) && (YC_LIKE_GCC || defined(__TINYC__))
#define yc_poll_later() yc_ask_for_poll()
#else
#define yc_poll_later() YC_WAITING
#endif

#ifdef __cplusplus
}
#endif

#endif
