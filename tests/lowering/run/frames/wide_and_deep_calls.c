/* Each level holds three frames of the level below, so the outer ones have so many members that
 * their callers hold them as plain bytes. They must still be stepped, cancelled and aligned. */
#include "check.h"

static int open_leaves, visits;

YC_GENERATOR(int) static int leaf(int value) {
    long double kept[1] = {0};
    expect(is_aligned(escape(kept), __alignof__(long double)), 1);
    kept[0] = value;
    open_leaves++;
    yc_defer(open_leaves--);
    if (++visits % 100 == 0)
        yc_yield();
    return (int)kept[0];
}

#define COROUTINE(name, a, b, c)                                                                   \
    YC_GENERATOR(int) static int name(int value) {                                                 \
        return a(value) + b(value) + c(value);                                                     \
    }
#define LEVEL(level, below)                                                                        \
    COROUTINE(level##_a, below##_a, below##_b, below##_c)                                          \
    COROUTINE(level##_b, below##_b, below##_c, below##_a)                                          \
    COROUTINE(level##_c, below##_c, below##_a, below##_b)

COROUTINE(first_a, leaf, leaf, leaf)
COROUTINE(first_b, leaf, leaf, leaf)
COROUTINE(first_c, leaf, leaf, leaf)
LEVEL(second, first)
LEVEL(third, second)
LEVEL(fourth, third)
COROUTINE(fifth, fourth_a, fourth_b, fourth_c)

YC_GENERATOR(int) static void all(void) {
    note(fifth(2));
}

int main(void) {
    GENERATE(all, "486");
    expect(suspensions(), 2);
    CANCEL(all, 1, "|");
    expect(open_leaves, 0);
    return finish();
}
