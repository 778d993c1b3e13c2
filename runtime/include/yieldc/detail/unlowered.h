/* What the forms mean in source that was not lowered: they type-check, and then fail to compile or
 * link with a message that names yieldc. */
#ifndef YIELDC_DETAIL_UNLOWERED_H
#define YIELDC_DETAIL_UNLOWERED_H

#include "../handle.h"

#if YC_LIKE_GCC
#pragma GCC system_header /* for __VA_OPT__ in older standards */
#define YC_REFUSE(why) __attribute__((__error__(why)))
#else
#define YC_REFUSE(why)
#endif

#if defined(__clang__) || (defined(__GNUC__) && __GNUC__ >= 8)
#define yc_yield(...) ((void)yc_source_needs_yieldc(0 __VA_OPT__(, ) __VA_ARGS__))
#elif defined(__GNUC__) && !defined(__STRICT_ANSI__)
#define yc_yield(...) ((void)yc_source_needs_yieldc(0, ##__VA_ARGS__))
#else
#define yc_yield(...) ((void)yc_source_needs_yieldc(0))
#endif

#ifdef __cplusplus
extern "C" {
#endif
#define YC_NOT_LOWERED YC_REFUSE("run this file through yieldc, and compile the result instead")
YC_NOT_LOWERED yc_status yc_source_needs_yieldc(int, ...);
YC_NOT_LOWERED void *yc_call_needs_yieldc(int, ...);
YC_NOT_LOWERED yc_bool yc_test_needs_yieldc(int, ...);
YC_NOT_LOWERED int yc_index_needs_yieldc(int, ...);
#if !YC_IS_SDCC
YC_NOT_LOWERED yc_handle yc_handle_needs_yieldc(int, ...);
#endif
YC_REFUSE("yieldc found that this coroutine can't be cloned safely; --explain says why")
yc_bool yc_clone_refused_by_yieldc(const void *, const void *);
#ifdef __cplusplus
}
#endif

#define yc_receive(...) yc_test_needs_yieldc(0, __VA_ARGS__)
#define yc_wait_until(...) ((void)yc_source_needs_yieldc(0, !(__VA_ARGS__)))
#define yc_await(...) (yc_source_needs_yieldc(0), __VA_ARGS__)
#define yc_race(...) yc_index_needs_yieldc((__VA_ARGS__, 0))
#define yc_all(...) ((void)yc_race(__VA_ARGS__))
#define yc_checkpoint(name) ((void)sizeof("" name))
#define yc_defer(...)                                                                              \
    do {                                                                                           \
        if (yc_test_needs_yieldc(0)) {                                                             \
            __VA_ARGS__;                                                                           \
        }                                                                                          \
    } while (0)

#define YC_UNLOWERED_FRAME(f) struct yc_unlowered_frame
#define YC_UNLOWERED_CALL(stand_in, prefix, f, ...) stand_in(0, f, __VA_ARGS__)

#endif
