/* With -DYC_DEBUG, the driver forms abort when a stackless frame is misused. Not for direct use.
 *
 * A frame is the same with and without the checks, so files that differ in YC_DEBUG can share it.
 * What the checks know is therefore kept outside the frame, in three tables of a fixed size:
 *   - the frames that this thread is resuming. To use one of those is to use a running frame;
 *   - the addresses at which a frame has ever started. A suspended frame elsewhere was moved;
 *   - the static frames that wait with something to undo. Their bytes alone can't tell, since a
 *     union or a pool may have lent the place to something else.
 * A collision in a table can hide a mistake, but never invents one.
 *
 * Without YC_DEBUG, each of these macros leaves nothing behind. */
#ifndef YIELDC_DETAIL_CHECKS_H
#define YIELDC_DETAIL_CHECKS_H

#include "support.h"

/* The name that a handle or a form gives for any C++ coroutine. */
#define YC_CXX_COROUTINE "C++ coroutine"

#if !defined(YC_DEBUG) || !defined(__GNUC__) || defined(__YIELDC__)

#define YC_CHECKS_FRAMES 0
#define YC_RESUMER YC_STATIC
#define YC_NOTING_CALLER(name, ...) __VA_ARGS__
#define YC_FRAME_CHECKS(checks, name, options, ...)
#define YC_CHECK_INIT(checks, frame, state)
#define YC_CHECK_RESUME(checks, frame, state)
#define YC_CHECK_DESTROY(checks, frame, state)
#define YC_CHECK_CLONE(checks, to, from, state)
#define YC_NOTE_FINISHED(frame)

#else

#include "checks_host.h"

#define YC_CHECKS_FRAMES 1
/* A resume needs a native stack frame of its own, by which to tell that it hasn't been left. */
#define YC_RESUMER YC_OUT_OF_LINE
#define YC_NOTING_CALLER(name, ...) (yc_note_caller(name, __FILE__, __LINE__), __VA_ARGS__)

/* The states are the finished one, and then those where it waits. */
#define YC_FRAME_CHECKS(checks, name, options, ...)                                                \
    static const yc_wide_state checks##_states[] YC_UNUSED = {__VA_ARGS__};                        \
    static const yc_checks checks                                                                  \
        YC_UNUSED = {name,    __FILE__,        __LINE__,                                           \
                     options, checks##_states, sizeof checks##_states / sizeof(yc_wide_state)};

/* Only in static storage may a frame be read before it is initialised. */
#define YC_CHECK_INIT(checks, frame, state)                                                        \
    yc_check_init(&(checks), frame, yc_is_static(frame) ? (state) : 0U);
#define YC_CHECK_RESUME(checks, frame, state)                                                      \
    const yc_checked_resume yc_this_resume YC_UNUSED                                               \
    __attribute__((__cleanup__(yc_end_resume))) = {                                                \
        &(checks), yc_begin_resume(&(checks), frame, state, YC_THIS_CALL), sizeof(state)};
#define YC_CHECK_DESTROY(checks, frame, state) yc_check_destroy(&(checks), frame, state);
#define YC_CHECK_CLONE(checks, to, from, state) yc_check_clone(&(checks), to, from, state);
/* Its cleanups may now free the frame, and start another in its place. */
#define YC_NOTE_FINISHED(frame) yc_forget_resume(frame);

#ifdef __cplusplus
extern "C" {
#endif

enum {
    YC_NOTHING_TO_UNDO = 0,
    YC_NEEDS_DESTROY = 1, /* it may wait with a cleanup pending, or with allocated frames */
    YC_IN_HEADER = 2,     /* another file's copy of the coroutine may have started the frame */
    YC_NEEDS_INIT = 4     /* it has parameters, and only this file's yc_init can give them */
};

typedef struct yc_checks {
    const char *name;
    const char *file; /* of its definition */
    int line;
    int options;
    const yc_wide_state *states;
    size_t state_count;
} yc_checks;

typedef struct yc_checked_resume {
    const yc_checks *checks;
    void *frame;
    size_t state_bytes;
} yc_checked_resume;

typedef struct yc_caller {
    const char *coroutine;
    const char *file; /* null if it is unknown */
    int line;
} yc_caller;

typedef struct yc_resume_record {
    const void *frame;
    yc_native_call call;
    yc_bool is_destroyed; /* these two are for C++ */
    yc_caller destroyer;
} yc_resume_record;

typedef struct yc_thread_checks {
    yc_caller caller; /* of the form that is about to be checked */
    yc_resume_record resumes[YC_TRACKED_RESUMES];
} yc_thread_checks;

extern YC_PER_THREAD yc_thread_checks yc_checks_of_thread;
__attribute__((__weak__)) YC_PER_THREAD yc_thread_checks yc_checks_of_thread;

YC_OUT_OF_LINE void yc_note_caller(const char *coroutine, const char *file, int line) {
    yc_checks_of_thread.caller.coroutine = coroutine;
    yc_checks_of_thread.caller.file = file;
    yc_checks_of_thread.caller.line = line;
}

/* The caller of the present form. One that reached no check, as for a stackful coroutine, may have
 * left its own behind, so the names have to match. */
YC_STATIC void yc_take_caller(const char *coroutine, yc_caller *caller) {
    const char *noted = yc_checks_of_thread.caller.coroutine;
    while (noted && *noted && *noted == *coroutine) {
        noted++;
        coroutine++;
    }
    if (noted && *noted == *coroutine) {
        caller->file = yc_checks_of_thread.caller.file;
        caller->line = yc_checks_of_thread.caller.line;
    }
    yc_note_caller(NULL, NULL, 0);
}

/* Ends each check. The problem is null if there is none. */
YC_STATIC void yc_conclude(const yc_checks *checks, const char *problem) {
    yc_caller caller = {checks->name, checks->file, checks->line};
    yc_take_caller(checks->name, &caller);
    if (problem)
        yc_report_misuse(caller.file, caller.line, checks->name, problem);
}

YC_STATIC size_t yc_hash_address(__UINTPTR_TYPE__ address) {
    return address + (address >> 8U);
}

YC_STATIC yc_resume_record *yc_record_for(const void *frame) {
    const size_t hash = yc_hash_address((__UINTPTR_TYPE__)frame);
    return &yc_checks_of_thread.resumes[(hash + (hash >> 4U)) % YC_TRACKED_RESUMES];
}

YC_STATIC yc_bool yc_is_running(const void *frame) {
    const yc_resume_record *record = yc_record_for(frame);
    return record->frame == frame && yc_is_under_way(&record->call);
}

YC_OUT_OF_LINE void yc_forget_resume(const void *frame) {
    if (yc_record_for(frame)->frame == frame)
        yc_record_for(frame)->frame = NULL;
}

/* A flag that is set once a frame of this coroutine has started at this address. For a null
 * address, it is set once any has been initialised. */
YC_STATIC unsigned char *yc_started_flag(const yc_checks *checks, const void *frame) {
    static unsigned char flags[YC_TRACKED_ADDRESSES];
    const size_t hash = yc_hash_address((__UINTPTR_TYPE__)frame) + (__UINTPTR_TYPE__)checks;
    return &flags[hash % YC_TRACKED_ADDRESSES];
}

/* Holds this address while its frame needs a yc_destroy, unless another has taken the slot. */
YC_STATIC const void **yc_suspended_slot(const void *frame) {
    static const void *slots[YC_TRACKED_SUSPENSIONS];
    return &slots[yc_hash_address((__UINTPTR_TYPE__)frame) % YC_TRACKED_SUSPENSIONS];
}

YC_STATIC void yc_note_suspended(const void *frame, yc_bool is_suspended) {
    if (is_suspended || yc_peek(yc_suspended_slot(frame)) == frame)
        yc_store(yc_suspended_slot(frame), is_suspended ? frame : NULL);
}

YC_STATIC yc_bool yc_waits_in(const yc_checks *checks, yc_wide_state state) {
    size_t i = 1;
    while (i < checks->state_count && checks->states[i] != state)
        i++;
    return i < checks->state_count;
}

/* What is wrong with the frame's state or place, or null. */
YC_STATIC const char *yc_defect_of(const yc_checks *checks, const void *frame,
                                   yc_wide_state state) {
    if (state == 0 || state == checks->states[0])
        return NULL;
    if (!yc_waits_in(checks, state))
        return "its frame holds garbage; call yc_init first";
    if ((checks->options & YC_IN_HEADER) || yc_peek(yc_started_flag(checks, frame)))
        return NULL;
    return "its frame was moved or copied while suspended, or holds garbage; use yc_clone to copy";
}

YC_STATIC void yc_note_resume(const void *frame, void *stack, void *return_address) {
    yc_resume_record *record = yc_record_for(frame);
    size_t i;
    /* A resume that had this place on the stack was left by longjmp. */
    for (i = 0; stack && i < YC_TRACKED_RESUMES; i++)
        if (yc_checks_of_thread.resumes[i].call.stack == stack)
            yc_checks_of_thread.resumes[i].frame = NULL;
    record->frame = frame;
    record->call.stack = stack;
    record->call.return_address = return_address;
    record->is_destroyed = 0;
}

YC_OUT_OF_LINE void *yc_begin_resume(const yc_checks *checks, void *frame, yc_wide_state state,
                                     void *stack, void *return_address) {
    const char *problem = yc_defect_of(checks, frame, state);
    if (state != checks->states[0] && yc_is_running(frame))
        problem = "it is resumed while it is running";
    else if (state == 0 && (checks->options & YC_NEEDS_INIT) &&
             !yc_peek(yc_started_flag(checks, NULL)))
        problem = "its frame has no arguments; call yc_init first";
    yc_conclude(checks, problem);
    yc_store(yc_started_flag(checks, frame), 1);
    yc_note_resume(frame, stack, return_address);
    return frame;
}

/* A frame starts with its state. */
YC_STATIC yc_wide_state yc_state_after(const yc_checked_resume *resume) {
    if (resume->state_bytes == 1)
        return *(const unsigned char *)resume->frame;
    if (resume->state_bytes == 2)
        return *(const unsigned short *)resume->frame;
    return *(const yc_wide_state *)resume->frame;
}

/* Only a static frame is sure to be there still. */
YC_OUT_OF_LINE void yc_end_resume(const yc_checked_resume *resume) {
    yc_forget_resume(resume->frame);
    if ((resume->checks->options & YC_NEEDS_DESTROY) && yc_is_static(resume->frame))
        yc_note_suspended(resume->frame, yc_waits_in(resume->checks, yc_state_after(resume)));
}

YC_OUT_OF_LINE void yc_check_destroy(const yc_checks *checks, const void *frame,
                                     yc_wide_state state) {
    yc_conclude(checks, state != checks->states[0] && yc_is_running(frame)
                            ? "it is destroyed while it is running"
                            : yc_defect_of(checks, frame, state));
    yc_note_suspended(frame, 0);
}

YC_OUT_OF_LINE void yc_check_clone(const yc_checks *checks, void *to, const void *from,
                                   yc_wide_state state) {
    yc_conclude(checks, yc_defect_of(checks, from, state));
    yc_store(yc_started_flag(checks, to), 1);
}

YC_OUT_OF_LINE void yc_check_save(const yc_checks *checks, const void *frame, yc_wide_state state) {
    yc_conclude(checks, state != checks->states[0] && yc_is_running(frame)
                            ? "it is saved while it is running"
                            : yc_defect_of(checks, frame, state));
}

YC_OUT_OF_LINE void yc_note_loaded(const yc_checks *checks, const void *frame,
                                   yc_wide_state state) {
    yc_forget_resume(frame);
    yc_store(yc_started_flag(checks, state == 0 ? NULL : frame), 1);
}

/* After a longjmp out of a resume, the frame still seems to run, and this is the way to go on. */
YC_OUT_OF_LINE void yc_check_init(const yc_checks *checks, void *frame, yc_wide_state state) {
    const char *problem = NULL;
    if (yc_record_for(frame)->frame == frame) {
        if (YC_CAN_WALK_STACK && yc_is_running(frame))
            problem = "it is initialised while it is running";
    } else if (yc_waits_in(checks, state) && yc_peek(yc_suspended_slot(frame)) == frame) {
        problem = "it is initialised while it is suspended; call yc_destroy first";
    }
    yc_conclude(checks, problem);
    yc_forget_resume(frame);
    yc_note_suspended(frame, 0);
    yc_store(yc_started_flag(checks, NULL), 1);
}

#ifdef __cplusplus
}
#endif

#endif

#endif
