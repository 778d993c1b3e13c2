/* What a coroutine that calls setjmp is written in. Not for direct use.
 *
 * A jmp_buf leads into a native frame, and each resume has a new one. So the body doesn't call
 * setjmp itself. It hands the buffer to a step around it, which does so then and at every resume:
 *
 *     yc_status yc_step_f(struct yc_frame_f *frame, yc_io *io) {
 *         yc_jumps_enter(&frame->jumps);
 *         do {
 *             if (yc_jump_arms(&frame->jumps, &frame->target, frame->copy, sizeof frame->copy)) {
 *                 value = setjmp(yc_jump_buffer(&frame->target));
 *                 if (value) { yc_jumps_land(&frame->jumps, value); frame->state = ITS LINE; }
 *                 else yc_jump_keep(&frame->target, frame->copy, sizeof frame->copy);
 *             }
 *             status = ...run the body, and all that it calls...;
 *         } while (status == YC_ARMING);
 *         return status;
 *     }
 *
 * That step must be on the native stack while any callee runs, so the callees that are allocated go
 * on a chain of its own. The copy of the buffer tells whether something else has taken it since. */
#ifndef YIELDC_DETAIL_JUMPS_H
#define YIELDC_DETAIL_JUMPS_H

#include "arms.h"
#include "chain.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The body returns this from each setjmp. Drivers never see it. */
#define YC_ARMING ((yc_status)(YC_CALLING + 1))

/* What the stackful engine was doing at a setjmp. A longjmp may come from a callee's own stack. */
typedef struct yc_landing {
    void *fiber;
    void *guards;
    const yc_type *busy_callee;
} yc_landing;

typedef struct yc_jumps {
    yc_chain frames;
    yc_window window;       /* here, since a jump to a caller wipes out the native frame */
    struct yc_jumps *inner; /* of a callee that is running */
    yc_landing landing;
    int value;           /* for the body's setjmp to give */
    yc_bool is_resuming; /* the body has not yet run in this native frame */
} yc_jumps;

/* One setjmp of the body. */
typedef struct yc_jump_target {
    void *buffer; /* null unless a longjmp may come here */
    int saves_mask;
    yc_bool is_new;
} yc_jump_target;

/* The signals that sigsetjmp first found blocked. Those of a later resume may differ. */
typedef struct yc_signal_mask {
    unsigned char bytes[128];
} yc_signal_mask;
void yc_signal_mask_get(yc_signal_mask *mask);
void yc_signal_mask_set(const yc_signal_mask *mask);

/* These are for a coroutine that allocates. */
yc_status yc_jumps_run(yc_jumps *jumps, yc_status (*body)(void *, yc_io *), void *frame, yc_io *io);
/* Releases the frames that a longjmp has left. Like longjmp, it runs no cleanup. */
void yc_jumps_release(yc_jumps *jumps);
/* Comes before the body's last cleanups, since one may free the frame and so the window. */
void yc_jumps_finish(yc_io *io);

#ifdef __SDCC /* which has no fibers */
#define yc_landing_mark(landing) ((void)(landing))
#define yc_landing_reach(landing) ((void)(landing))
#else
YC_ARM_HOOK void yc_note_setjmp(yc_landing *landing);
YC_ARM_HOOK void yc_note_longjmp(const yc_landing *landing);

YC_STATIC void yc_landing_mark(yc_landing *landing) {
    if (YC_HAS_ARM_HOOK(yc_note_setjmp))
        yc_note_setjmp(landing);
}

YC_STATIC void yc_landing_reach(const yc_landing *landing) {
    if (YC_HAS_ARM_HOOK(yc_note_longjmp))
        yc_note_longjmp(landing);
}
#endif

YC_STATIC void yc_jumps_open(yc_jumps *jumps, const yc_io *io) {
    yc_zero(jumps, sizeof *jumps);
    yc_open_chain_within(&jumps->frames, io);
}

YC_STATIC void yc_jumps_enter(yc_jumps *jumps) {
    jumps->is_resuming = 1;
    yc_landing_mark(&jumps->landing);
}

YC_STATIC void yc_jumps_land(yc_jumps *jumps, int value) {
    jumps->is_resuming = 0;
    jumps->value = value;
    yc_landing_reach(&jumps->landing);
}

YC_STATIC int yc_jumps_value(const yc_jumps *jumps) {
    return jumps->value;
}

YC_STATIC void yc_jumps_unwind(yc_jumps *jumps) {
    yc_unwind(&jumps->frames);
}

/* Takes the arguments of a setjmp or a sigsetjmp. */
YC_STATIC void yc_jump_set(yc_jumps *jumps, yc_jump_target *target, void *buffer, int saves_mask) {
    jumps->is_resuming = 0;
    jumps->value = 0;
    target->buffer = buffer;
    target->saves_mask = saves_mask;
    target->is_new = 1;
}

YC_STATIC yc_bool yc_same_bytes(const void *left, const void *right, size_t size) {
#if YC_LIKE_GCC && __STDC_HOSTED__
    return __builtin_memcmp(left, right, size) == 0;
#else
    while (size > 0 && ((const char *)left)[size - 1] == ((const char *)right)[size - 1])
        size--;
    return size == 0;
#endif
}

/* Whether setjmp has to be called on its buffer now. */
YC_STATIC yc_bool yc_jump_arms(const yc_jumps *jumps, yc_jump_target *target, const void *copy,
                               size_t size) {
    if (target->is_new) {
        yc_zero(target->buffer, size); /* setjmp leaves gaps, which are going to be compared */
        return 1;
    }
    if (jumps->is_resuming && target->buffer && !yc_same_bytes(target->buffer, copy, size))
        target->buffer = NULL;
    return jumps->is_resuming && target->buffer;
}

YC_STATIC void *yc_jump_buffer(const yc_jump_target *target) {
    return target->buffer;
}

YC_STATIC void yc_jump_keep(yc_jump_target *target, void *copy, size_t size) {
    target->is_new = 0;
#if YC_LIKE_GCC && __STDC_HOSTED__
    __builtin_memcpy(copy, target->buffer, size);
#else
    yc_copy(copy, target->buffer, size);
#endif
}

/* The first comes after yc_jump_set, and the second after a landing. */
YC_STATIC void yc_jump_get_mask(const yc_jump_target *target, yc_signal_mask *mask) {
    if (target->saves_mask)
        yc_signal_mask_get(mask);
}

YC_STATIC void yc_jump_put_mask(const yc_jump_target *target, const yc_signal_mask *mask) {
    if (target->saves_mask)
        yc_signal_mask_set(mask);
}

#ifdef __cplusplus
}
#endif

#endif
