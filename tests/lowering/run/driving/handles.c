#include "check.h"

YC_GENERATOR(int) static void range(int lo, int hi) {
    yc_defer(mark("end"););
    while (lo < hi)
        yc_yield(lo++);
}

YC_GENERATOR(int) YC_RECEIVER(double) static long long scales(char factor) {
    double value;
    long long count = 1LL << 40;
    for (; yc_receive(&value); count++)
        yc_yield((int)(value * factor));
    return count;
}

YC_COROUTINE static void nothing(void) {}

static void different_types_in_one_array(void) {
    yc_frame(range) frame;
    yc_handle all[3];
    int value = 0;
    yc_init(range, &frame, 1, 3);
    all[0] = yc_handle_of(range, &frame);
    all[1] = yc_new(range, note(10), 20);
    all[2] = yc_new(nothing);
    for (int round = 0; round < 3; round++)
        for (int i = 0; i < 3; i++)
            record(yc_handle_next(all[i], &value), &value);
    expect(yc_resume(range, &frame), YC_DONE);
    for (int i = 0; i < 3; i++)
        yc_handle_destroy(all[i]);
    expect_text(take_trace(), "10 1 10 2 11 end 12 end");
}

static void input_and_result(void) {
    const yc_handle handle = yc_new(scales, 4);
    const double input = 2.5;
    long long result = 0;
    int value = 0;
    expect(yc_handle_resume(handle), YC_NEEDS_INPUT);
    expect(yc_handle_send(handle, &input), 1);
    expect(yc_handle_send(handle, &input), 0);
    yc_handle_close(handle);
    expect(yc_handle_next(handle, &value), YC_VALUE);
    expect(yc_handle_resume(handle), YC_DONE);
    yc_handle_result(handle, &result);
    expect(result + value, (1LL << 40) + 11);
    yc_handle_destroy(handle);
}

YC_GENERATOR(int) static int relays(yc_handle source) {
    int value = 0;
    yc_defer(yc_handle_destroy(source););
    while (yc_handle_next(source, &value) == YC_VALUE)
        yc_yield(-value);
    return value;
}

YC_GENERATOR(int) static void made_inside_a_coroutine(void) {
    relays(yc_new(range, relays(yc_new(range, 1, 3)), 4));
}

int main(void) {
    different_types_in_one_array();
    input_and_result();
    GENERATE(made_inside_a_coroutine, "-1 -2 end -2 -3 end");
    CANCEL(made_inside_a_coroutine, 3, "end | end");
    return finish();
}
