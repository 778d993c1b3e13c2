// A small recursion that waits in a loop is resumed by a shortcut. Here are the ways out of that.
#include "check.h"

/* The loop ends in a call, in a return, and in a loop of another type's frame. */
YC_GENERATOR(int) static int twice_around(int depth, int count);

YC_GENERATOR(int) static int detour(int depth) {
    for (int i = 0; i < 2; i++)
        yc_yield(-1);
    return twice_around(depth, 1);
}

YC_GENERATOR(int) static int twice_around(int depth, int count) {
    int yields = 0;
    yc_defer(mark("left"););
    for (int i = 0; i < count; i++, yields++)
        yc_yield(10 * depth + i);
    if (depth > 0)
        yields += depth == 1 ? detour(0) : twice_around(depth - 1, count);
    for (int i = 0; i < count; i++, yields++)
        yc_yield(10 * depth + 5 + i);
    return yields;
}

static void notes_the_rest(yc_frame(twice_around) *frame, int most) {
    int value = 0;
    while (most-- > 0 && record(yc_next(twice_around, frame, &value), &value)) {
    }
}

static void leaves_its_loops(void) {
    yc_frame(twice_around) frame;
    int yields = 0;
    yc_init(twice_around, &frame, 3, 2);
    notes_the_rest(&frame, 100);
    expect_text(take_trace(), "30 31 20 21 10 11 -1 -1 0 5 left 15 16 left 25 26 left 35 36 left");
    expect(yc_resume(twice_around, &frame), YC_DONE);
    yc_result(twice_around, &frame, &yields);
    expect(yields, 14);

    yc_init(twice_around, &frame, 3, 2);
    notes_the_rest(&frame, 3);
    expect(yc_resume(twice_around, &frame), YC_VALUE);
    notes_the_rest(&frame, 1);
    yc_destroy(twice_around, &frame);
    expect(yc_resume(twice_around, &frame), YC_DONE);
    expect_text(take_trace(), "30 31 20 10 left left left");
}

YC_RECEIVER(int) static int sums_nested(void) {
    int sum = 0;
    for (int value; yc_receive(&value) && value != 0;)
        sum += value;
    return sum == 0 ? 0 : sum + 100 * sums_nested();
}

static void receives(void) {
    static const int values[] = {1, 2, 0, 3, 4, 0, 5, 6};
    yc_frame(sums_nested) frame;
    int sum = 0;
    yc_init(sums_nested, &frame);
    for (int i = 0; i < 8; i++) {
        yc_send(sums_nested, &frame, values[i]);
        expect(yc_resume(sums_nested, &frame), YC_NEEDS_INPUT);
        expect(yc_resume(sums_nested, &frame), YC_NEEDS_INPUT);
    }
    yc_close(sums_nested, &frame);
    expect(yc_resume(sums_nested, &frame), YC_DONE);
    yc_result(sums_nested, &frame, &sum);
    expect(sum, 110703);
}

int main(void) {
    leaves_its_loops();
    receives();
    return finish();
}
