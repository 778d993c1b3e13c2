#include "check.h"

#include <stdlib.h>

struct big {
    int values[100];
};

static int gate;

YC_GENERATOR(int) YC_RECEIVER(int) static long every_status(int start) {
    int received = 0;
    mark("started");
    yc_yield();
    yc_yield(start);
    yc_wait_until(note(gate) > 1);
    yc_wait_until(gate);
    yc_receive(&received);
    return start + received;
}

static void one_of_each(void) {
    yc_frame(every_status) frame;
    int value = -1;
    long result = 0;
    yc_init(every_status, &frame, note(5));
    expect_text(take_trace(), "5");
    expect(yc_next(every_status, &frame, &value), YC_YIELDED);
    expect(value, -1);
    expect(yc_next(every_status, &frame, &value), YC_VALUE);
    expect(value, 5);
    for (gate = 0; gate < 2; gate++)
        expect(yc_resume(every_status, &frame), YC_WAITING);
    expect(yc_resume(every_status, &frame), YC_NEEDS_INPUT);
    expect(yc_send(every_status, &frame, 2), 1);
    for (int again = 0; again < 3; again++)
        expect(yc_next(every_status, &frame, &value), YC_DONE);
    yc_result(every_status, &frame, &result);
    expect(result * 10 + value, 75);
    expect_text(take_trace(), "started 0 1 2");
}

YC_GENERATOR(int) static void range(int lo, int hi) {
    for (int i = lo; i < hi; i++)
        yc_yield(i);
}

static void many_instances(void) {
    enum { COUNT = 100 };
    yc_frame(range) *frames = malloc(COUNT * sizeof *frames), *cursor = frames;
    int value = 0, sum = 0;
    for (int i = 0; i < COUNT; i++)
        yc_init(range, cursor++, i, i + 3);
    for (int round = 0; round < 4; round++)
        for (cursor = frames; cursor < frames + COUNT;)
            if (yc_next(range, cursor++, &value) == YC_VALUE)
                sum += value;
    expect(sum, 3 * 4950 + 300);
    free(frames);
}

YC_GENERATOR(int) static void dropped_values_are_evaluated(void) {
    int i = 0;
    yc_yield(note(++i));
    yc_yield(++i);
    yc_yield(i);
}

static void zero_filled_frames(void) {
    static yc_frame(dropped_values_are_evaluated) frame, untouched;
    int value = 0;
    expect(yc_resume(dropped_values_are_evaluated, &frame), YC_VALUE);
    expect(yc_resume(dropped_values_are_evaluated, &frame), YC_VALUE);
    expect(yc_next(dropped_values_are_evaluated, &frame, &value), YC_VALUE);
    expect(value, 2);
    expect_text(take_trace(), "1");
    yc_destroy(dropped_values_are_evaluated, &frame);
    yc_destroy(dropped_values_are_evaluated, &untouched);
}

YC_GENERATOR(unsigned char) static void narrows(void) {
    yc_yield(opaque(0x1FF));
    yc_yield(opaque(5) / 2.0);
}

YC_GENERATOR(const char *) static void decays(void) {
    yc_yield("text");
    yc_yield(0);
}

YC_GENERATOR(int (*)(int)) static void yields_a_function(void) {
    yc_yield(opaque);
}

YC_GENERATOR(struct big) static struct big large_values(struct big big) {
    big.values[99]++;
    yc_yield(big);
    yc_yield((struct big){{1, 2, 3}});
    return big;
}

static void other_types(void) {
    yc_frame(narrows) bytes;
    yc_frame(decays) texts;
    yc_frame(yields_a_function) functions;
    yc_frame(large_values) large;
    unsigned char byte = 0;
    const char *text = NULL;
    int (*function)(int) = NULL;
    struct big big = {{[99] = 41}};
    yc_init(narrows, &bytes);
    while (yc_next(narrows, &bytes, &byte) == YC_VALUE)
        note(byte);
    yc_init(decays, &texts);
    while (yc_next(decays, &texts, &text) == YC_VALUE)
        mark(text ? text : "null");
    yc_init(yields_a_function, &functions);
    while (yc_next(yields_a_function, &functions, &function) == YC_VALUE)
        note(function(3));
    yc_init(large_values, &large, big);
    big.values[99] = 0;
    while (yc_next(large_values, &large, &big) == YC_VALUE)
        note(big.values[99] + big.values[2]);
    yc_result(large_values, &large, &big);
    expect(big.values[99], 42);
    expect_text(take_trace(), "255 2 text null 3 42 3");
}

struct pair {
    int a, b;
};

/* The driver's `out` is the very object that the yielded value is computed from. */
YC_GENERATOR(struct pair) static void swaps(const struct pair *pair) {
    yc_yield(((struct pair){pair->b, pair->a}));
}

static void out_aliases_the_operand(void) {
    yc_frame(swaps) frame;
    struct pair pair = {1, 2};
    yc_init(swaps, &frame, &pair);
    yc_next(swaps, &frame, &pair);
    expect(pair.a * 10 + pair.b, 21);
    yc_destroy(swaps, &frame);
}

int main(void) {
    one_of_each();
    many_instances();
    zero_filled_frames();
    other_types();
    out_aliases_the_operand();
    return finish();
}
