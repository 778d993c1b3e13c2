/* The forms as a compiler reads them. A driver form calls the generated function if there is one.
 */
#ifndef YIELDC_DETAIL_FORMS_H
#define YIELDC_DETAIL_FORMS_H

#include "select.h"
#include "stackful.h"
#include "start.h"
#include "unlowered.h"

#ifdef YC_INFERRED
#include "ordinary.h"
#endif

/* In a step, yieldc replaces it. */
#define yc_can_suspend() yc_plain_can_suspend()

#define YC_COROUTINE
#define YC_GENERATOR(...)
#define YC_RECEIVER(...)
#define YC_STACKLESS
#define YC_STACKFUL
#define YC_SHARED_STACK

#define YC_LOWERED_CALL(stand_in, prefix, f, ...) YC_PASTE(prefix, f)(__VA_ARGS__)
#define YC_DRIVE(stand_in, prefix, f, ...)                                                         \
    YC_SELECT(yc_lowered_, f, YC_LOWERED_CALL, YC_UNLOWERED_CALL)(stand_in, prefix, f, __VA_ARGS__)

#define YC_CHECKED_CALL(stand_in, prefix, f, ...)                                                  \
    YC_NOTING_CALLER(#f, YC_PASTE(prefix, f)(__VA_ARGS__))
#define YC_DRIVE_CHECKED(stand_in, prefix, f, ...)                                                 \
    YC_SELECT(yc_lowered_, f, YC_CHECKED_CALL, YC_UNLOWERED_CALL)(stand_in, prefix, f, __VA_ARGS__)

#define yc_frame(f) YC_SELECT(yc_lowered_, f, YC_LOWERED_FRAME, YC_OTHER_FRAME)(f)
#define yc_init(f, ...) YC_DRIVE_CHECKED(yc_source_needs_yieldc, yc_init_, f, __VA_ARGS__)
#define yc_resume(f, ...) YC_DRIVE_CHECKED(yc_source_needs_yieldc, yc_next_, f, __VA_ARGS__, NULL)
#define yc_next(f, ...) YC_DRIVE_CHECKED(yc_source_needs_yieldc, yc_next_, f, __VA_ARGS__)
#define yc_send(f, ...) YC_DRIVE(yc_test_needs_yieldc, yc_send_, f, __VA_ARGS__)
#define yc_close(f, ...) YC_DRIVE(yc_source_needs_yieldc, yc_close_, f, __VA_ARGS__)
#define yc_result(f, ...) YC_DRIVE(yc_source_needs_yieldc, yc_result_, f, __VA_ARGS__)
#define yc_destroy(f, ...) YC_DRIVE_CHECKED(yc_source_needs_yieldc, yc_destroy_, f, __VA_ARGS__)
#define yc_clone(f, ...) YC_DRIVE_CHECKED(yc_test_needs_yieldc, yc_clone_, f, __VA_ARGS__)
#define yc_handle_of(f, ...) YC_DRIVE(yc_handle_needs_yieldc, yc_handle_of_, f, __VA_ARGS__)

/* The extra 0 is there because C99 wants at least one argument after `f`. */
#define yc_new(...) YC_NEW(__VA_ARGS__, 0)
#define YC_NEW(f, ...)                                                                             \
    YC_SELECT(yc_can_new_, f, YC_LOWERED_CALL, YC_UNLOWERED_CALL)                                  \
    (yc_handle_needs_yieldc, yc_new_, f, __VA_ARGS__)

#endif
