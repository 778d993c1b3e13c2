/* How ordinary code calls a coroutine, and how a twin learns what its driver takes. Not for direct
 * use.
 *
 * Ordinary code can pause only on a stack. So a plain call runs as part of the innermost stackful
 * coroutine, if there is one of a fitting type. Otherwise it has no driver, and must not suspend.
 *
 * The stackful engine is named by weak references, so a program without stacks doesn't link it. */
#ifndef YIELDC_DETAIL_PLAIN_CALLS_H
#define YIELDC_DETAIL_PLAIN_CALLS_H

#include "chain.h"

#ifdef __cplusplus
extern "C" {
#endif

/* YC_WEAK declares what the program may lack, and YC_IS_LINKED asks whether it has that. */
#if YC_LIKE_GCC && (defined(__ELF__) || defined(__wasm__))
#define YC_WEAK __attribute__((__weak__))
#define YC_IS_LINKED(name) (&(name) != NULL)
#elif defined(__TINYC__) && defined(__linux__)
#define YC_WEAK __attribute((weak)) /* the C library defines the usual spelling away */
#define YC_IS_LINKED(name) (&(name) != NULL)
#else
#define YC_WEAK
#define YC_IS_LINKED(name) 1
#endif

#if defined(__linux__) || defined(_WIN32)
/* Whether a stackful coroutine runs, and has these types. A null type matches any. */
YC_WEAK yc_bool yc_stack_fits(const char *yielded, const char *received);
/* Whether one runs whose suspensions reach a driver. */
YC_WEAK yc_bool yc_stack_has_driver(void);
/* Changes that answer, and gives the earlier one. */
YC_WEAK yc_bool yc_stack_exchange_driver(yc_bool has_driver);
/* yc_stackful_await and yc_stackful_suspend. */
YC_WEAK void yc_stack_await(const yc_type *type, void *frame, void (*release)(void *));
YC_WEAK void yc_stack_suspend(yc_status status);
#define yc_is_on_fiber(yielded, received)                                                          \
    (YC_IS_LINKED(yc_stack_fits) && yc_stack_fits(yielded, received))
#else
#define yc_is_on_fiber(yielded, received) ((void)(yielded), (void)(received), 0)
#define yc_stack_has_driver() 0
#define yc_stack_exchange_driver(has_driver) ((void)(has_driver), 0)
#define yc_stack_await(type, frame, release) ((void)(release))
#define yc_stack_suspend(status) ((void)(status))
#endif

#define YC_LINE_AS_TEXT(text) #text
#define YC_PLACE_AT(line) __FILE__ ":" YC_LINE_AS_TEXT(line)

/* As in checks_host.h, no system header may be included. */
#ifdef YC_MISUSE_HOOK
#define YC_STOP_WITH(where, problem) YC_MISUSE_HOOK(where, 0, "", problem)
void YC_MISUSE_HOOK(const char *file, int line, const char *coroutine, const char *problem);
#elif __STDC_HOSTED__ && (defined(__linux__) || defined(__wasi__))
int yc_print_to(int descriptor, const char *format, ...) __asm__("dprintf");
void yc_abort(void) __asm__("abort");
#define YC_STOP_WITH(where, problem) (yc_print_to(2, "%s: %s\n", where, problem), yc_abort())
#elif defined(_WIN32)
void yc_stack_abort(const char *where, const char *problem);
#define YC_STOP_WITH(where, problem) yc_stack_abort(where, problem)
#else
#define YC_STOP_WITH(where, problem) ((void)(where), (void)(problem)) /* for a debugger to show */
#endif

YC_STATIC void yc_stop(const char *where, const char *problem) {
    YC_STOP_WITH(where, problem);
#if YC_LIKE_GCC
    __builtin_trap();
#else
    for (;;) {
    }
#endif
}

YC_STATIC void yc_stop_plain_call(const char *where, yc_status status) {
    yc_stop(where, status < 0 ? "yieldc: a coroutine that ordinary code called ran out of memory"
                   : yc_is_on_fiber(NULL, NULL)
                       ? "yieldc: ordinary code led to a suspension inside a coroutine that does "
                         "not yield or receive the same type"
                       : "yieldc: ordinary code led to a suspension while no stackful coroutine "
                         "was running");
}

/* The io of a call without a driver. */
typedef struct yc_plain_call {
    yc_io io;
    yc_inbox inbox;
    yc_chain chain;
} yc_plain_call;

YC_STATIC const yc_values *yc_values_of_no_driver(void) {
    static const yc_values absent = {NULL, 0, 0, NULL, 0, 0, 1};
    return &absent;
}

YC_STATIC yc_io *yc_plain_io(yc_plain_call *call) {
    yc_zero(call, sizeof *call);
    yc_set_io(&call->io, NULL, NULL, &call->inbox, &call->chain);
    call->io.values = yc_values_of_no_driver();
    return &call->io;
}

#if YC_CAN_ALLOCATE
/* Runs an initialised frame to its end. It must allocate nothing. */
YC_STATIC void yc_plain_step(const yc_type *type, void *frame, const char *yielded,
                             const char *received, const char *where) {
    yc_plain_call call;
    yc_status status = YC_DONE;
    if (yc_is_on_fiber(yielded, received))
        yc_stack_await(type, frame, NULL);
    else
        status = type->step(frame, yc_plain_io(&call));
    if (YC_EXPECT(status != YC_DONE, 0))
        yc_stop_plain_call(where, status);
}

/* The same for any frame, which may be null for lack of memory. Cancelling calls `release`. */
YC_STATIC void yc_plain_run(const yc_type *type, void *frame, void (*release)(void *),
                            const char *yielded, const char *received, const char *where) {
    yc_plain_call call;
    yc_status status = YC_DONE;
    if (yc_is_on_fiber(yielded, received))
        yc_stack_await(type, frame, release);
    else
        status = yc_run(type->step, frame, yc_plain_io(&call));
    if (YC_EXPECT(status != YC_DONE, 0))
        yc_stop_plain_call(where, status);
}
#else
#define yc_plain_step(...) yieldc_needs_stack_auto_for_ordinary_code_that_calls_a_coroutine
#define yc_plain_run(...) yc_plain_step()
#endif

/* A yc_yield() in ordinary code, or the failure to allocate there. */
YC_STATIC void yc_plain_suspend(yc_status status, const char *where) {
    do { /* NOLINT(bugprone-infinite-loop): every resume after a failure gives it again */
        if (yc_is_on_fiber(NULL, NULL))
            yc_stack_suspend(status);
        else
            yc_stop_plain_call(where, status);
    } while (status < 0);
}

/* yc_can_suspend() in ordinary code, and in a step. */
YC_STATIC yc_bool yc_plain_can_suspend(void) {
    return yc_is_on_fiber(NULL, NULL) && yc_stack_has_driver();
}

/* Around a cleanup, so that what it calls finds that it can't suspend, even on a stack. */
YC_STATIC yc_bool yc_hide_driver(void) {
    return yc_is_on_fiber(NULL, NULL) && yc_stack_exchange_driver(0);
}

YC_STATIC void yc_show_driver(yc_bool was_hidden) {
    if (was_hidden)
        (void)yc_stack_exchange_driver(1);
}

YC_TINY yc_bool yc_has_driver(const yc_io *io) {
    return !io->values || !io->values->has_no_driver;
}

YC_TINY void yc_set_values(yc_io *io, const yc_values *values) {
    io->values = values;
}

YC_STATIC yc_bool yc_is_same_type(const char *wanted, const char *actual) {
    if (!wanted || wanted == actual)
        return 1;
    while (actual && *wanted && *wanted == *actual) {
        wanted++;
        actual++;
    }
    return actual && *wanted == *actual;
}

/* Before a twin that coroutines of several types share calls one that has these. */
YC_STATIC void yc_check_values(const yc_io *io, const char *yielded, const char *received,
                               const char *where) {
    const yc_values *values = io->values;
    if (YC_EXPECT(!values ||
                      !(values->has_no_driver || (yc_is_same_type(yielded, values->yielded) &&
                                                  yc_is_same_type(received, values->received))),
                  0))
        yc_stop(where, "yieldc: this calls a coroutine under one that does not yield or receive "
                       "the same type");
}

/* Whether a pointer leads to a function; and the same where the program may lack that. */
#define yc_points_to(pointer, address) ((yc_any_function *)(pointer) == (address))
#define yc_points_to_linked(pointer, address)                                                      \
    (YC_IS_LINKED(address) && yc_points_to(pointer, address))

#ifdef __cplusplus
}
#endif

#endif
