#include "check.h"

struct message {
    char text[20];
    double weight;
};

YC_RECEIVER(int) static int sums(void) {
    int sum = 0, value;
    while (yc_receive(&value))
        sum += value;
    value = 77;
    expect(yc_receive(&value), 0);
    expect(value, 77);
    return sum;
}

static void one_value_at_a_time(void) {
    yc_frame(sums) frame;
    int sum = 0;
    fill_with_rubbish(&frame, sizeof frame);
    yc_init(sums, &frame);
    expect(yc_send(sums, &frame, 1), 1);
    expect(yc_send(sums, &frame, 100), 0);
    expect(yc_resume(sums, &frame), YC_NEEDS_INPUT);
    expect(yc_resume(sums, &frame), YC_NEEDS_INPUT);
    expect(yc_send(sums, &frame, (char)note(2)), 1);
    yc_close(sums, &frame);
    expect(yc_resume(sums, &frame), YC_DONE);
    yc_result(sums, &frame, &sum);
    expect(sum, 3);
    expect_text(take_trace(), "2");

    yc_init(sums, &frame);
    expect(yc_resume(sums, &frame), YC_NEEDS_INPUT);
    yc_close(sums, &frame);
    expect(yc_resume(sums, &frame), YC_DONE);
}

YC_RECEIVER(int) static int next(void) {
    int value = -1;
    yc_receive(&value);
    return value;
}

YC_RECEIVER(int) YC_GENERATOR(int) static void targets(void) {
    int cells[4] = {0, 0, 0, 0}, *cursor = cells, a = 0, b = 0;
    yc_receive(cursor++);
    yc_receive(&cells[note(1)]);
    yc_receive(&cells[next()]);
    expect(cursor - cells, 1);
    yc_yield(cells[0] * 100 + cells[1] * 10 + cells[3]);
    if (yc_receive(&a) && yc_receive(&b))
        yc_yield(a * 10 + b);
    expect(yc_receive(&a) + yc_receive(&b), 2);
    yc_wait_until(next() == 10);
    yc_yield(a + b);
}

static void operands_are_evaluated_once(void) {
    yc_frame(targets) frame;
    int value = 0, sent = 0;
    yc_status status;
    yc_init(targets, &frame);
    while (record(status = yc_next(targets, &frame, &value), &value)) {
        if (status == YC_WAITING)
            mark("wait");
        if (status == YC_NEEDS_INPUT) {
            expect(yc_resume(targets, &frame), YC_NEEDS_INPUT);
            yc_send(targets, &frame, ++sent);
        }
    }
    expect_text(take_trace(), "1 124 56 wait 15");
}

YC_RECEIVER(struct message) static void keeps_an_untaken_value(void) {
    struct message message = {"", 0};
    yc_yield();
    yc_yield();
    while (yc_receive(&message))
        mark(message.text);
}

static void structs_are_copied(void) {
    yc_frame(keeps_an_untaken_value) frame;
    struct message message = {"first", 1};
    yc_init(keeps_an_untaken_value, &frame);
    yc_resume(keeps_an_untaken_value, &frame);
    yc_send(keeps_an_untaken_value, &frame, message);
    message.text[0] = 'F';
    expect(yc_resume(keeps_an_untaken_value, &frame), YC_YIELDED);
    expect(yc_send(keeps_an_untaken_value, &frame, message), 0);
    expect(yc_resume(keeps_an_untaken_value, &frame), YC_NEEDS_INPUT);
    expect(yc_send(keeps_an_untaken_value, &frame, message), 1);
    yc_close(keeps_an_untaken_value, &frame);
    expect(yc_resume(keeps_an_untaken_value, &frame), YC_DONE);
    expect_text(take_trace(), "first First");
}

int main(void) {
    one_value_at_a_time();
    operands_are_evaluated_once();
    structs_are_copied();
    return finish();
}
