// The workloads as C++20 coroutines.
#include "cxx20.h"

using namespace cxx20;

uint64_t cxx20_count(int count) {
    return sum_of(range(0, count));
}

uint64_t cxx20_short_lives(int count) {
    uint64_t sum = 0;
    for (int i = 0; i < count; i++)
        sum += sum_of(range(0, 3));
    return sum;
}

namespace {

Generator local_range(int low, int high) {
    for (int i = low; i < high; i++)
        co_yield i;
}

} // namespace

uint64_t cxx20_count_inline(int count) {
    return sum_of(local_range(0, count));
}

uint64_t cxx20_short_lives_inline(int count) {
    uint64_t sum = 0;
    for (int i = 0; i < count; i++)
        sum += sum_of(local_range(0, opaque(3)));
    return sum;
}

uint64_t cxx20_walk(const node *root) {
    return sum_of(in_order(root));
}

uint64_t cxx20_nested(int depth, int count) {
    return sum_of(descend(depth, count));
}
