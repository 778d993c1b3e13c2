#include "check.h"

YC_GENERATOR(int) static int echo(int value) {
    yc_yield(value);
    return value;
}

YC_GENERATOR(int) static void range(int lo, int hi) {
    for (int i = lo; i < hi; i++)
        yc_yield(i);
}

YC_GENERATOR(int) static void zip(void) {
    yc_frame(range) left, right;
    int a = 0, b = 0;
    yc_init(range, &left, echo(1), 9);
    yc_init(range, &right, 10, echo(13));
    while (yc_next(range, &left, &a) == YC_VALUE && yc_next(range, &right, &b) == YC_VALUE)
        yc_yield(a * b);
    yc_destroy(range, &left);
}

YC_COROUTINE static void increments(int *counter) {
    for (;;) {
        ++*counter;
        yc_yield();
    }
}

/* On the stackful engine, the child writes to its driver's stack. */
YC_GENERATOR(int) static void lends_a_local_to_its_child(void) {
    int counter = 0;
    yc_frame(increments) child;
    yc_init(increments, &child, &counter);
    for (int i = 0; i < 3; i++) {
        yc_resume(increments, &child);
        yc_yield(counter);
    }
    yc_destroy(increments, &child);
}

YC_RECEIVER(int) static int doubles(void) {
    int value = 0;
    yc_receive(&value);
    return 2 * value;
}

YC_GENERATOR(int) static void suspends_in_driver_forms(void) {
    yc_frame(doubles) frames[2];
    int results[2] = {0, 0};
    yc_init(doubles, &frames[echo(1)]);
    expect(yc_send(doubles, &frames[1], echo(21)), 1);
    expect(yc_resume(doubles, frames + echo(1)), YC_DONE);
    yc_result(doubles, &frames[1], &results[echo(0)]);
    yc_yield(results[0]);
}

struct machine {
    int id;
    yc_frame(range) frame;
};

YC_GENERATOR(int) static void frame_inside_a_struct(void) {
    struct machine machine;
    int value = 0;
    machine.id = 100;
    yc_init(range, &machine.frame, 0, 2);
    while (yc_next(range, &machine.frame, &value))
        yc_yield(machine.id + value);
}

int main(void) {
    GENERATE(zip, "1 13 10 22 36");
    GENERATE(lends_a_local_to_its_child, "1 2 3");
    GENERATE(suspends_in_driver_forms, "1 21 1 0 42");
    GENERATE(frame_inside_a_struct, "100 101");
    return finish();
}
