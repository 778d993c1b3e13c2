// yc_clone refuses the stackful engine.
// skip: stackful
#include "check.h"

YC_GENERATOR(int) YC_RECEIVER(int) static int ask(int question) {
    int answer = 0;
    yc_yield(question);
    yc_receive(&answer);
    return answer;
}

YC_GENERATOR(int) YC_RECEIVER(int) static int three_digits(void) {
    struct {
        int digits[3];
    } number = {{0, 0, 0}};
    for (int i = 0; i < 3; i++)
        number.digits[i] = ask(i);
    return number.digits[0] * 100 + number.digits[1] * 10 + number.digits[2];
}

static int complete(yc_frame(three_digits) *frame, int digit) {
    int result = 0;
    while (yc_resume(three_digits, frame) != YC_DONE)
        yc_send(three_digits, frame, digit);
    yc_result(three_digits, frame, &result);
    return result;
}

static void with_a_callee_and_an_untaken_value(void) {
    yc_frame(three_digits) original, fresh, midway, finished;
    yc_init(three_digits, &original);
    expect(yc_clone(three_digits, &fresh, &original), 1);
    yc_send(three_digits, &original, 1);
    yc_resume(three_digits, &original);
    yc_resume(three_digits, &original);
    yc_send(three_digits, &original, 2);
    expect(yc_clone(three_digits, &midway, &original), 1);
    expect(complete(&original, 3), 123);
    expect(yc_clone(three_digits, &finished, &original), 1);
    fill_with_rubbish(&original, sizeof original);
    expect(complete(&midway, 4), 124);
    expect(complete(&fresh, 5), 555);
    expect(complete(&finished, 6), 123);
}

YC_GENERATOR(int) static int nest(int depth) {
    if (depth == 0)
        return 0;
    const int below = nest(depth - 1);
    yc_yield(below + depth);
    return below + depth;
}

static void with_allocated_frames(void) {
    static unsigned char too_small[8];
    yc_arena arena;
    yc_frame(nest) original, copy, failed;
    int value = 0;
    yc_init(nest, &original, 4);
    yc_resume(nest, &original);
    expect(yc_clone(nest, &copy, &original), 1);

    yc_set_allocator(yc_arena_init(&arena, too_small, sizeof too_small));
    expect(yc_clone(nest, &failed, &original), 0);
    yc_set_allocator(NULL);
    expect(yc_resume(nest, &failed), YC_NO_MEMORY);
    yc_destroy(nest, &failed);

    record(yc_next(nest, &original, &value), &value);
    yc_destroy(nest, &original);
    while (record(yc_next(nest, &copy, &value), &value)) {
    }
    expect_text(take_trace(), "3 3 6 10");
}

YC_GENERATOR(int) static void cleanup_between_suspensions(void) {
    yc_yield(1);
    {
        yc_defer(mark("done"););
    }
    yc_yield(2);
}

static void with_no_cleanup_pending(void) {
    yc_frame(cleanup_between_suspensions) original, copy;
    yc_init(cleanup_between_suspensions, &original);
    yc_resume(cleanup_between_suspensions, &original);
    yc_clone(cleanup_between_suspensions, &copy, &original);
    yc_resume(cleanup_between_suspensions, &copy);
    yc_resume(cleanup_between_suspensions, &original);
    expect_text(take_trace(), "done done");
}

int main(void) {
    with_a_callee_and_an_untaken_value();
    with_allocated_frames();
    with_no_cleanup_pending();
    return finish();
}
