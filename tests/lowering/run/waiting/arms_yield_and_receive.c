#include "check.h"

static int is_ready;

YC_GENERATOR(int) static void numbers(int from, int count) {
    while (count-- > 0)
        yc_yield(from++);
}

YC_COROUTINE static void ready(void) {
    yc_wait_until(is_ready);
}

YC_COROUTINE static void ticks(int steps) {
    while (steps-- > 0)
        yc_yield();
}

YC_RECEIVER(int) static int take(void) {
    int value = -1;
    yc_receive(&value);
    return value;
}

YC_GENERATOR(int) static void take_turns(void) {
    int later = 20; /* its arm starts only after a resume */
    yc_all(numbers(10, 3), yc_all(numbers(later, 1), numbers(later + 10, 2)));
}

YC_GENERATOR(int) YC_RECEIVER(int) static int mixed(int kind) {
    int value = 0;
    if (kind == 0)
        yc_race(ready(), ticks(2), ticks(9));
    else if (kind == 1)
        yc_all(ready(), numbers(1, 2));
    else if (kind == 2)
        yc_race(ready(), ticks(9), value = take());
    else
        yc_all(value = take(), numbers(1, 2));
    return value;
}

static yc_frame(mixed) frame;

static yc_status next(void) {
    int value = 0;
    const yc_status status = yc_next(mixed, &frame, &value);
    record(status, &value);
    return status;
}

static int result(void) {
    int value = -1;
    yc_result(mixed, &frame, &value);
    return value;
}

int main(void) {
    GENERATE(take_turns, "10 20 11 30 12 31");

    /* An arm that can go on outranks one that waits. */
    yc_init(mixed, &frame, 0);
    expect(next(), YC_YIELDED);
    expect(next(), YC_YIELDED);
    expect(next(), YC_DONE);

    yc_init(mixed, &frame, 1);
    expect(next(), YC_VALUE);
    expect(next(), YC_VALUE);
    expect(next(), YC_WAITING);
    expect(next(), YC_WAITING);
    is_ready = 1;
    expect(next(), YC_DONE);
    is_ready = 0;

    /* The driver is always asked for input that an arm needs. */
    yc_init(mixed, &frame, 2);
    expect(next(), YC_NEEDS_INPUT);
    expect(next(), YC_NEEDS_INPUT);
    yc_send(mixed, &frame, 5);
    expect(next(), YC_DONE);
    expect(result(), 5);

    /* But not if it has come meanwhile. */
    yc_init(mixed, &frame, 3);
    expect(next(), YC_VALUE);
    expect(next(), YC_NEEDS_INPUT);
    expect(next(), YC_VALUE);
    yc_send(mixed, &frame, 6);
    expect(next(), YC_DONE);
    expect(result(), 6);
    expect_text(take_trace(), "1 2 1 2");
    return finish();
}
