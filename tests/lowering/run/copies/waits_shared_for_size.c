/* For size, places share the code that waits. Each must still pass its own arguments, and take its
 * own input. */
// options: --optimize=size
// frame: large_apart 320
#include "check.h"

YC_GENERATOR(int) static long add(long left, int right) {
    if (right % 2)
        yc_yield(right);
    return left + right;
}

YC_GENERATOR(int) static int twice(int value) {
    yc_yield();
    return 2 * value;
}

YC_GENERATOR(int) static void same_variable_each_time(void) {
    long total = opaque(100);
    total = add(total, 1);
    note(twice(1) + twice(2));
    total = add(total, 2);
    total += add(total, 3);
    note((int)total);
}

YC_GENERATOR(int) static void another_variable_once(void) {
    const long first = opaque(10), second = opaque(20);
    note((int)add(first, 1));
    note((int)add(second, 2));
    note((int)add(first, 3));
    note((int)(first + second));
}

YC_GENERATOR(int) static void converted_and_changed(void) {
    signed char small = (signed char)opaque(-3);
    int count = opaque(0);
    note((int)add(small, count++));
    note((int)add(small, count++));
    note(small + count);
}

YC_GENERATOR(int) static void holds_a_buffer(void) {
    char buffer[256];
    escape(buffer);
    yc_yield();
}

/* Its callee's frame still lies over its own buffer. */
YC_GENERATOR(int) static void large_apart(void) {
    {
        char buffer[256];
        escape(buffer);
        yc_yield(1);
    }
    holds_a_buffer();
    holds_a_buffer();
}

YC_RECEIVER(int) static void receives(void) {
    int first = 0, second = 0;
    yc_receive(&first);
    note(yc_receive(&second) + (10 * first));
    note(second);
    while (yc_receive(&first))
        note(first);
    note(yc_receive(&second) ? -1 : second);
}

int main(void) {
    yc_frame(receives) frame;
    GENERATE(same_variable_each_time, "1 6 3 209");
    GENERATE(another_variable_once, "1 11 22 3 13 30");
    GENERATE(converted_and_changed, "-3 1 -2 -1");
    GENERATE(large_apart, "1");

    yc_init(receives, &frame);
    for (int value = 4; value < 7; value++) {
        expect(yc_resume(receives, &frame), YC_NEEDS_INPUT);
        expect(yc_resume(receives, &frame), YC_NEEDS_INPUT);
        expect(yc_send(receives, &frame, value), 1);
    }
    yc_close(receives, &frame);
    expect(yc_resume(receives, &frame), YC_DONE);
    expect_text(take_trace(), "41 5 6 5");
    return finish();
}
