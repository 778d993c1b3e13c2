// Locals that need more than a slot and an initialiser.
// flags: -std=c++14
#include "check.hpp"

#include <cstdint>
#include <yieldc.hpp>

typedef int Ints __attribute__((vector_size(16)));
typedef float Floats __attribute__((vector_size(16), may_alias));
typedef int Spaced __attribute__((aligned(32)));

YC_GENERATOR(int) static int wait(int value) {
    yc_yield(0);
    return value;
}

YC_GENERATOR(int) static void vectors() {
    Ints copied = {1, 2, 3, 4};
    Ints direct{5, 6};
    Floats zero = {};
    Ints rows[2] = {{7, 8, 9, 10}, copied};
    Ints late = {11, wait(12), 13, 14};
    int __attribute__((vector_size(8))) pair __attribute__((aligned(16))) = {15, 16};
    auto sum = copied + direct;
    yc_yield(copied[2]);
    late[0] = wait(17);
    yc_yield(direct[1] + direct[3] + static_cast<int>(zero[1]));
    yc_yield(rows[0][1] + rows[1][3]);
    yc_yield(late[0] + late[1] + pair[1] + sum[0]);
}

YC_GENERATOR(int) static Ints made() {
    yc_yield(0);
    return Ints{1, 2, 3, 4};
}

template <class T> YC_GENERATOR(int) void any_vector() {
    T given = {5, 6, 7, 8};
    const Ints result = made();
    yc_yield(given[1] + result[3]);
}

YC_GENERATOR(int) static void scales(_Complex double number, __int128 wide) {
    _Complex double turn = {0, 1};
    number *= turn;
    wide <<= 70;
    yc_yield(static_cast<int>(__imag__ number));
    __real__ turn = 4;
    yc_yield(static_cast<int>(__imag__ number + __real__ turn) + static_cast<int>(wide >> 70));
}

YC_GENERATOR(int) static void other_numbers() {
    scales(2.0, 3);
}

YC_GENERATOR(int) static void alignments() {
    char before = 1;
    Spaced spaced = 2;
    alignas(64) char line[3] = {};
    yc_yield(static_cast<int>(__alignof__(line)));
    const volatile std::uintptr_t address = reinterpret_cast<std::uintptr_t>(&spaced);
    yc_yield(static_cast<int>(address % 32) + before + line[0]);
}

static void release(int *number) {
    note(-*number);
}
static void unpin(Pinned *pinned) {
    note(-pinned->number());
}

YC_GENERATOR(int) static void cleanups() {
    __attribute__((cleanup(release))) int first = 1;
    Pinned pinned __attribute__((cleanup(unpin))) = {'b'};
    yc_yield(first++);
    for (int i = 3; i < 5; i++) {
        [[gnu::cleanup(release)]] int turn = i;
        yc_yield(turn);
    }
    first = 7;
}

template <class T> YC_GENERATOR(int) void anonymous() {
    union {
        T number = 5;
        unsigned char bytes[sizeof(int)];
        unsigned low : 2;
    };
    static_assert(std::is_same<decltype(number), T>::value, "");
    yc_yield(number);
    number = 0x03030303;
    yc_yield(bytes[1]);
    yc_yield(static_cast<int>(low));
}

template <int Size> struct Row {
    int cells[Size];
    constexpr int size() const { return Size; }
};

template <class T> YC_GENERATOR(int) void sizes() {
    T row{{1, 2}};
    yc_yield(row.cells[0]);
    static_assert(row.size() == 3, "");
    Row<row.size() + 1> longer{};
    yc_yield(longer.size() + row.cells[1]);
}

template <class T> YC_GENERATOR(int) void parenthesised() {
    int number = 1;
    T name(number);
    number = 2;
    yc_yield(0);
    yc_yield(static_cast<int>(name));
}

struct Inner {
    int length;
};
struct __attribute__((packed)) Header {
    int length;
    Inner inner;
};

YC_GENERATOR(int) static void packed() {
    alignas(int) Header header{7, {8}};
    const int &length = header.length;
    const int &inner = header.inner.length;
    yc_yield(0);
    yc_yield(10 * length + inner);
}

constexpr int when_it_ran() {
    return __builtin_is_constant_evaluated() ? 1 : 2;
}

YC_GENERATOR(int) static void captured_constants() {
    const int early = when_it_ran();
    constexpr int pair[2] = {when_it_ran(), 3};
    const auto sum = [&early, &pair] { return *&early + *&pair[0]; };
    yc_yield(0);
    yc_yield(sum());
}

int main() {
    GENERATE(vectors, "0 3 0 6 12 51");
    GENERATE(any_vector<Ints>, "0 10");
    GENERATE(other_numbers, "2 9");
    GENERATE(alignments, "64 1");
    GENERATE(cleanups, "+b 1 3 -3 4 -4 -2 -b -7");
    CANCEL_EACH(cleanups, "-2 -b -2, -3 -2 -b -2, -4 -2 -b -2");
    GENERATE(anonymous<int>, "5 3 3");
    GENERATE(sizes<Row<3>>, "1 6");
    GENERATE(parenthesised<int &>, "0 2");
    GENERATE(parenthesised<const long &>, "0 1");
    GENERATE(parenthesised<int>, "0 1");
    GENERATE(packed, "0 78");
    GENERATE(captured_constants, "0 2");
    return finish();
}
