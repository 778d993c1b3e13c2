#include "check.h"

struct pair {
    const int a;
    int b;
};

YC_COROUTINE static int later(int value) {
    yc_yield();
    return value;
}

YC_COROUTINE static int digits(int a, int b, int c) {
    yc_yield();
    return a * 100 + b * 10 + c;
}

YC_COROUTINE static struct pair swapped(struct pair pair) {
    yc_yield();
    return (struct pair){pair.b, pair.a};
}

YC_COROUTINE static double halved(double value) {
    yc_yield();
    return value / 2;
}

YC_COROUTINE static unsigned char narrowed(int value) {
    return later(value);
}

YC_COROUTINE static int never_suspends(int value, int unused) {
    (void)unused;
    return value + 1;
}

/* Callees' frames overlay each other, so no result may be read from one after the next starts. */
YC_COROUTINE static void results_feed_other_calls(void) {
    const struct pair pair = {1, 2};
    expect(digits(digits(0, 0, 1), digits(0, 0, 2), digits(0, 0, 3)), 123);
    expect(suspensions(), 4);
    expect(later(later(later(4))), 4);
    expect(swapped(swapped(swapped(pair))).a, 2);
    expect(digits(7, swapped(pair).a, (int)halved(later(6))), 723);
    expect(halved(halved(1)) == 0.25, 1);
    expect(narrowed(0x1FE) + narrowed(-1), 509);
    expect(never_suspends(never_suspends(1, 0), later(0)), 3);
    expect((later)(5) + (*later)(6) + (&later)(7), 18);
}

YC_COROUTINE static int starts_afresh(int seed) {
    int cells[2] = {0, 0};
    cells[seed % 2] += later(seed);
    return cells[0] + cells[1];
}

YC_COROUTINE static void repeated_calls(void) {
    int sum = 0, by_value = 3;
    for (int i = 1; i <= 4; i++)
        sum = sum * 10 + starts_afresh(i);
    expect(sum, 1234);
    expect(later(by_value++), 3);
    expect(by_value, 4);
}

/* A result that nobody uses need not exist. */
YC_COROUTINE static void discards_results(void) {
    later(1);
    (void)swapped((struct pair){1, 2});
    later(1), later(2);
    expect(suspensions(), 4);
}

YC_RECEIVER(int) static int takes(void) {
    int value = 0;
    yc_receive(&value);
    return value;
}

typedef int number;

YC_GENERATOR(number) static void gives(int value) {
    yc_yield(value);
}

YC_GENERATOR(int) YC_RECEIVER(int) static void mixes_kinds(void) {
    gives(later(takes()) + 1);
}

YC_COROUTINE static inline int is_inline(void) {
    return later(1);
}

YC_COROUTINE int is_external(void);
YC_COROUTINE int is_external(void) {
    return is_inline();
}

int main(void) {
    yc_frame(mixes_kinds) frame;
    int value = 0;
    RUN(results_feed_other_calls);
    RUN(repeated_calls);
    RUN(discards_results);
    RUN(is_external);
    yc_init(mixes_kinds, &frame);
    expect(yc_next(mixes_kinds, &frame, &value), YC_NEEDS_INPUT);
    yc_send(mixes_kinds, &frame, 8);
    expect(yc_next(mixes_kinds, &frame, &value), YC_YIELDED);
    expect(yc_next(mixes_kinds, &frame, &value), YC_VALUE);
    expect(value, 9);
    expect(yc_next(mixes_kinds, &frame, &value), YC_DONE);
    return finish();
}
