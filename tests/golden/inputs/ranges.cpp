// Generators, one of them a template, and a `break` that keeps a suspension from being a `case`.
// golden: ranges.cpp
#include <yieldc.hpp>

static yc::generator<int> count(int from) {
    for (;;)
        yc_yield(from++);
    return {};
}

template <class Range> yc::generator<int> below(Range range, int limit) {
    for (auto value : range) {
        if (value >= limit)
            break;
        yc_yield(value);
    }
    return {};
}

int sum(int limit) {
    int total = 0;
    for (int value : below(count(0), limit))
        total += value;
    return total;
}
