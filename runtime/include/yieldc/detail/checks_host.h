/* What checks.h needs of the system. Not for direct use.
 *
 * It includes no system header, which would give the user's file names that it lacks without
 * YC_DEBUG, and fix its feature macros early. Functions are declared under names of our own. */
#ifndef YIELDC_DETAIL_CHECKS_HOST_H
#define YIELDC_DETAIL_CHECKS_HOST_H

#include "support.h"

#ifdef __cplusplus
extern "C" {
#endif

#if __STDC_HOSTED__ && defined(__unix__) && defined(__ELF__)
#define YC_ON_UNIX 1
#else
#define YC_ON_UNIX 0
#endif

#if YC_ON_UNIX || (__STDC_HOSTED__ && (defined(__APPLE__) || defined(_WIN32)))
#define YC_PER_THREAD __thread
#define YC_TRACKED_RESUMES 32U
#define YC_TRACKED_ADDRESSES 16381U
#define YC_TRACKED_SUSPENSIONS 127U
#define yc_store(place, value) __atomic_store_n(place, value, __ATOMIC_RELAXED)
#define yc_peek(place) __atomic_load_n(place, __ATOMIC_RELAXED)
#else
#define YC_PER_THREAD
#define YC_TRACKED_RESUMES 4U
#define YC_TRACKED_ADDRESSES 128U
#define YC_TRACKED_SUSPENSIONS 1U
#define yc_store(place, value) (*(place) = (value))
#define yc_peek(place) (*(place))
#endif

#ifdef YC_MISUSE_HOOK
void YC_MISUSE_HOOK(const char *file, int line, const char *coroutine, const char *problem);
#elif YC_ON_UNIX
int yc_dprintf(int descriptor, const char *format, ...) __asm__("dprintf");
#endif

YC_STATIC void yc_report_misuse(const char *file, int line, const char *coroutine,
                                const char *problem) {
#ifdef YC_MISUSE_HOOK
    YC_MISUSE_HOOK(file, line, coroutine, problem);
#elif YC_ON_UNIX
    if (file)
        yc_dprintf(2, "%s:%d: ", file, line);
    yc_dprintf(2, "yieldc: misuse of '%s': %s\n", coroutine, problem);
    __builtin_abort();
#else
    (void)file, (void)line, (void)coroutine, (void)problem; /* for a debugger to show */
#endif
    __builtin_trap();
}

/* A call of a function, by its place on the native stack and where it returns to. */
typedef struct yc_native_call {
    void *stack;
    void *return_address;
} yc_native_call;

#if YC_ON_UNIX && !defined(__arm__) /* whose unwinder has another interface */

#define YC_CAN_WALK_STACK 1
#define YC_THIS_CALL __builtin_frame_address(0), __builtin_return_address(0)

int yc_walk_stack(int (*visit)(void *context, void *data), void *data) __asm__("_Unwind_Backtrace");
void *yc_stack_of(void *context) __asm__("_Unwind_GetCFA");
void *yc_instruction_of(void *context) __asm__("_Unwind_GetIP");

/* Stops the walk at the first function that lies above call->stack, and notes where that is. */
YC_STATIC int yc_find_caller(void *context, void *data) {
    yc_native_call *call = (yc_native_call *)data;
    if ((__UINTPTR_TYPE__)yc_stack_of(context) <= (__UINTPTR_TYPE__)call->stack)
        return 0;
    call->return_address = yc_instruction_of(context);
    return 1;
}

/* False if a longjmp has left the call, or if it was made on another stack. */
YC_STATIC yc_bool yc_is_under_way(const yc_native_call *call) {
    yc_native_call found = {call->stack, NULL};
    yc_walk_stack(yc_find_caller, &found);
    return found.return_address == call->return_address;
}

#else

#define YC_CAN_WALK_STACK 0
#define YC_THIS_CALL NULL, NULL

YC_STATIC yc_bool yc_is_under_way(const yc_native_call *call) {
    (void)call;
    return 1;
}

#endif

#if YC_ON_UNIX

/* The linker defines these around each program or shared library. */
extern const char yc_image_start __asm__("__ehdr_start")
    __attribute__((__weak__, __visibility__("hidden")));
extern const char yc_image_end __asm__("_end") __attribute__((__weak__, __visibility__("hidden")));

YC_STATIC yc_bool yc_is_in_image(const void *object) {
    const __UINTPTR_TYPE__ start = (__UINTPTR_TYPE__)&yc_image_start;
    const __UINTPTR_TYPE__ address = (__UINTPTR_TYPE__)object;
    return start != 0 && start <= address && address < (__UINTPTR_TYPE__)&yc_image_end;
}

/* A stack may be a static array, and its variables are not static for that. */
YC_OUT_OF_LINE yc_bool yc_is_static(void *object) {
    yc_forget(*(char *)object); /* or GCC would warn that the caller goes on to read it */
    return yc_is_in_image(object) && !yc_is_in_image(__builtin_frame_address(0));
}

#else
#define yc_is_static(object) 0
#endif

#ifdef __cplusplus
}
#endif

#endif
