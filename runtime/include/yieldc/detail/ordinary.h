/* The forms that --infer allows in an ordinary function. Its twin has them lowered. */
#ifndef YIELDC_DETAIL_ORDINARY_H
#define YIELDC_DETAIL_ORDINARY_H

#include "arms.h"
#include "plain_calls.h"

#undef yc_yield
#define yc_yield() yc_plain_suspend(YC_YIELDED, YC_PLACE_AT(__LINE__))

#undef yc_wait_until
#if YC_LIKE_GCC || defined(__TINYC__)
#define yc_wait_until(...)                                                                         \
    (YC_EXTENSION({                                                                                \
        while (!(__VA_ARGS__))                                                                     \
            yc_plain_suspend(yc_poll_later(), YC_PLACE_AT(__LINE__));                              \
    }))
#else /* no stack can be running, so one test is all */
#define yc_wait_until(...)                                                                         \
    ((__VA_ARGS__) ? (void)0 : yc_plain_suspend(YC_WAITING, YC_PLACE_AT(__LINE__)))
#endif

#endif
