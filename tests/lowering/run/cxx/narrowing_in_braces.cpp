// Braces narrow a constant or a bit-field that fits, also one that must wait for a suspension.
#include "check.hpp"

#include <cstdint>

YC_GENERATOR(int) static int pause_with(int value) {
    yc_yield(value);
    return value;
}

struct Sizes {
    static constexpr int least = 1;
    static constexpr int most() { return 3; }
};

struct Entry {
    char size;
    int value;
};

struct Tally {
    Tally(unsigned first, int second) : sum(static_cast<int>(first) + second) {}
    int sum;
};

template <class T, class Number> YC_GENERATOR(int) void constants() {
    const int local = T::least;
    Entry called{T::most(), pause_with(1)}, computed{T::least + 1, pause_with(2)};
    Entry measured{sizeof(T), pause_with(3)}, named{local, pause_with(4)};
    Number row[] = {T::most(), T::least, static_cast<Number>(pause_with(5))};
    yc_yield(called.size * 1000 + computed.size * 100 + measured.size * 10 + named.size);
    yc_yield(static_cast<int>(row[0] + row[1]) + Tally{T::most(), pause_with(6)}.sum);
}

struct Bits {
    std::uint32_t level : 4;
};

#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wnarrowing" // which GCC 12 gives for the input too
#endif

YC_GENERATOR(int) static void bit_field() {
    Bits bits{1};
    int row[] = {bits.level, pause_with(bits.level = 7)};
    yc_yield(row[0]);
}

template <class T> YC_GENERATOR(int) void dependent_bit_field() {
    T bits{2};
    int row[] = {bits.level, pause_with(bits.level = 8)};
    yc_yield(row[0]);
}

#pragma GCC diagnostic pop

int main() {
    GENERATE((constants<Sizes, float>), "1 2 3 4 5 3211 6 13");
    GENERATE((constants<Sizes, short>), "1 2 3 4 5 3211 6 13");
    GENERATE(bit_field, "7 1");
    GENERATE(dependent_bit_field<Bits>, "8 2");
    return finish();
}
