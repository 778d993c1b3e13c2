// The workloads as loops over yc::generator.
#include "ranges.h"

namespace {

yc::generator<int> local_range(int low, int high) {
    for (int i = low; i < high; i++)
        yc_yield(i);
    return {};
}

inline uint64_t sum_of_local_range(int count) {
    uint64_t sum = 0;
    for (const int value : local_range(0, count))
        sum += opaque(value);
    return sum;
}

inline uint64_t sum_of(yc::generator<int> values) {
    uint64_t sum = 0;
    for (const int value : values)
        sum += opaque(value);
    return sum;
}

} // namespace

uint64_t generator_count_inline(int count) {
    return sum_of_local_range(count);
}

uint64_t generator_count(int count) {
    return sum_of(ranges::range(0, count));
}

uint64_t generator_short_lives_inline(int count) {
    uint64_t sum = 0;
    for (int i = 0; i < count; i++)
        sum += sum_of_local_range(opaque(3));
    return sum;
}

uint64_t generator_short_lives(int count) {
    uint64_t sum = 0;
    for (int i = 0; i < count; i++)
        sum += sum_of(ranges::range(0, 3));
    return sum;
}

uint64_t generator_walk(const node *root) {
    return sum_of(ranges::in_order(root));
}
