/* A dozen typical generators, whose frames are compared with C++20's. */
#ifndef BODIES_H
#define BODIES_H

#include "workloads.h"

/* clang-format off */
#define EACH_BODY(X) \
    X(elements) X(fibonacci) X(evens) X(pairs) X(run_lengths) X(moving_average) X(digits) \
    X(three_passes) X(sibling_buffers) X(scratch_then_yield) X(statistics) X(protocol)
/* clang-format on */

struct body_result {
    size_t frame_bytes;
    uint64_t sum;
};

#ifdef __cplusplus
extern "C" {
#endif

#define DECLARE_MEASURE(name) struct body_result measure_##name(const int *data, int size);
EACH_BODY(DECLARE_MEASURE)

#ifdef __cplusplus
}
#endif

#endif
