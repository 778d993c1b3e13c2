// GCC 12 and tcc lack most of C23.
// flags: -std=c23 -pedantic
// skip: gcc tcc
#include "check.h"

YC_COROUTINE static int later(int value) {
    yc_yield();
    return value;
}

YC_COROUTINE static int unnamed_parameter(int, [[maybe_unused]] bool flag, int used) {
    return later(used);
}

YC_COROUTINE static void new_types() {
    constexpr int size = 1'0;
    constexpr struct {
        int x;
    } origin = {4};
    enum small : unsigned char { TINY = 0b11 } small = TINY;
    auto deduced = later(1) + 0.5;
    typeof_unqual(size) changeable = later(size);
    unsigned _BitInt(5) bits = 30uwb;
    nullptr_t nothing = nullptr;
    int zeroed[size] = {};
    const int *address = &size;
    [[maybe_unused]] alignas(32) char aligned[2] = {};
    yc_yield();
    static_assert(size == 10 && sizeof small == 1);
    bits += (unsigned _BitInt(5))later(3);
    switch (changeable++) {
    case size:
        yc_yield();
        [[fallthrough]];
    default:
        expect(small + (int)(deduced * 2) + (int)bits + zeroed[9] + changeable, 18);
    }
    expect(*address + origin.x + (nothing == nullptr) + is_aligned(aligned, 32), 16);
}

#define CALL(function, ...) function(0, true __VA_OPT__(, ) __VA_ARGS__)

YC_COROUTINE static void labels_anywhere() {
    int round = 0;
again:
    int declared = CALL(unnamed_parameter, round);
    {
        yc_defer(note(declared););
        if (later(round++) == 0)
            goto end;
        mark("second");
    end:
    }
    if (round < 2)
        goto again;
    switch (round) {
    case 2:
        int after_case = later(5);
        note(after_case);
    default:
    }
    expect_text(take_trace(), "0 second 1 5");
}

int main() {
    RUN(new_types);
    RUN(labels_anywhere);
    return finish();
}
