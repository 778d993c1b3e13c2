/* The forms as yieldc reads them. Most are functions, so that their arguments stay the user's own
 * text and the tool can check them. */
#ifndef YIELDC_DETAIL_MARKERS_H
#define YIELDC_DETAIL_MARKERS_H

#include "../handle.h"
#include "select.h"
#include "stackful.h"

#define YC_COROUTINE __attribute__((annotate("yieldc.coroutine")))
#define YC_GENERATOR(...)                                                                          \
    __attribute__((annotate("yieldc.yields", sizeof(__typeof__(__VA_ARGS__) *))))
#define YC_RECEIVER(...)                                                                           \
    __attribute__((annotate("yieldc.receives", sizeof(__typeof__(__VA_ARGS__) *))))
#define YC_STACKLESS __attribute__((annotate("yieldc.stackless")))
#define YC_STACKFUL __attribute__((annotate("yieldc.stackful")))
#define YC_SHARED_STACK __attribute__((annotate("yieldc.shared_stack")))

#define YC_MARKER __attribute__((overloadable, annotate("yieldc.marker")))
YC_MARKER void yc_yield(...);
YC_MARKER yc_bool yc_receive(...);
YC_MARKER void yc_wait_until(...);
YC_MARKER int yc_await(...);
YC_MARKER int yc_race(...);
YC_MARKER void yc_all(...);
YC_MARKER yc_bool yc_can_suspend(...);
YC_MARKER int yc_defer_marker(...);
YC_MARKER void yc_checkpoint(const char *);
YC_MARKER struct yc_unlowered_frame *yc_frame(...);
YC_MARKER void yc_init(...);
YC_MARKER yc_status yc_resume(...);
YC_MARKER yc_status yc_next(...);
YC_MARKER yc_bool yc_send(...);
YC_MARKER void yc_close(...);
YC_MARKER void yc_result(...);
YC_MARKER void yc_destroy(...);
YC_MARKER yc_bool yc_clone(...);
YC_MARKER yc_handle yc_handle_of(...);
YC_MARKER yc_handle yc_new(...);

/* For the generated code in lowered headers. */
void *yc_call_needs_yieldc(int, ...);

#define yc_defer(...)                                                                              \
    do {                                                                                           \
        __VA_ARGS__;                                                                               \
    } while (yc_defer_marker())

/* An arm may be void, and so can't be an argument. */
#define yc_race(...) yc_race((__VA_ARGS__, 0))
#define yc_all(...) yc_all((__VA_ARGS__, 0))

/* The typeof remembers which coroutine the frame is for. */
#define YC_UNLOWERED_FRAME(f) __typeof__(*(yc_frame)(f))
#define yc_frame(f) YC_SELECT(yc_lowered_, f, YC_LOWERED_FRAME, YC_OTHER_FRAME)(f)

#endif
