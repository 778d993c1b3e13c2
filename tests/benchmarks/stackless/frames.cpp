#include "frames.h"

#include "bodies.h"
#include "cxx20.h"

#include <benchmark/benchmark.h>

#include <cmath>
#include <cstdio>
#include <cstring>
#include <iterator>

namespace {

struct MeasuredPromise : cxx20::FlatPromiseBase<MeasuredPromise> {
    static void *operator new(size_t size) { return ::operator new(latest_size = size); }
    static void operator delete(void *frame) { ::operator delete(frame); }
    static inline size_t latest_size = 0;
};

using Measured = cxx20::Owner<MeasuredPromise>;

#define GENERATOR Measured
#undef yc_yield
#define yc_yield(value) co_yield (value)
#include "bodies.c" // NOLINT(bugprone-suspicious-include)

struct Body {
    const char *name;
    body_result (*lowered)(const int *, int);
    Measured (*peer)(const int *, int);
};

} // namespace

bool compare_frames() {
#define ROW(name) Body{#name, measure_##name, name},
    const Body bodies[] = {EACH_BODY(ROW)};
    const int data[] = {3, 3, 126, 40, 5, 5, 5, 1000, 125, 8};
    bool agree = true;
    double log_sum = 0;
    for (Body body : bodies) {
        benchmark::DoNotOptimize(body.peer); // an inlined coroutine may allocate nothing
        const body_result ours = body.lowered(data, std::size(data));
        const bool same = ours.sum == cxx20::sum_of(body.peer(data, std::size(data)));
        const size_t theirs = MeasuredPromise::latest_size;
        std::printf("frame of %-20s yieldc %4zu B  C++20 %4zu B%s%s\n", body.name, ours.frame_bytes,
                    theirs, ours.frame_bytes > theirs ? "  LARGER" : "", same ? "" : "  WRONG");
        agree = agree && same;
        log_sum += std::log(static_cast<double>(ours.frame_bytes) / static_cast<double>(theirs));
    }
    std::printf("frames by geometric mean: %.2fx\n", std::exp(log_sum / std::size(bodies)));
    return agree;
}
