// Nothing here allocates, so nothing needs the library.
// flags: -std=gnu11
// skip: runtime stackful
#include "check.h"

#include <setjmp.h>

static void fail(jmp_buf *handler, int code) {
    longjmp(*handler, code);
}

YC_GENERATOR(int) static void recovers(void) {
    jmp_buf handler;
    volatile int attempts = 0;
    yc_defer(note(-attempts););
    if (setjmp(handler))
        yc_yield(100 + attempts);
    yc_yield(attempts);
    if (++attempts < 3)
        fail(&handler, 1);
}

YC_GENERATOR(int) static void fails_later(jmp_buf *handler, int code) {
    yc_defer(mark("skipped"));
    yc_yield(code);
    fail(handler, code);
}

/* Only the handler reads `kept`, and the later blocks must not take its place. */
YC_GENERATOR(int) static void keeps_variables(void) {
    const int kept = opaque(7);
    int text[4] = {1, 2, 3, 4};
    jmp_buf handler;
    switch (setjmp(handler)) {
    case 0:
        break;
    case 5:
        yc_yield(kept + text[3]);
        fails_later(&handler, 6);
        break;
    default:
        yc_yield(kept);
        return;
    }
    {
        char rubbish[400];
        fill_with_rubbish(rubbish, sizeof rubbish);
        fails_later(&handler, 5);
    }
}

static jmp_buf shared;

/* The latest setjmp on a buffer wins, wherever it stands in the text. */
YC_GENERATOR(int) static void sets_it_twice(void) {
    goto first;
second:
    if (_setjmp(shared) != 0) {
        mark("second");
        return;
    }
    fails_later(&shared, 2);
first:
    if (setjmp(shared) == 0)
        fails_later(&shared, 1);
    mark("first");
    goto second;
}

YC_GENERATOR(int) static void in_a_loop(void) {
    for (int round = 1; round <= 2; round++) {
        jmp_buf handler;
        const int code = setjmp(handler);
        if (code == 0)
            fails_later(&handler, round);
        yc_yield(code * 10 + round);
    }
}

/* Resumes come at other depths of the native stack. */
static yc_status next_at(int depth, yc_frame(keeps_variables) * frame, int *value) {
    char padding[200];
    const yc_status status =
        depth > 0 ? next_at(depth - 1, frame, value) : yc_next(keeps_variables, frame, value);
    escape(padding);
    return status;
}

static void driver_takes_the_buffer_back(void) {
    static yc_frame(sets_it_twice) frame;
    yc_init(sets_it_twice, &frame);
    yc_resume(sets_it_twice, &frame);
    yc_destroy(sets_it_twice, &frame);
    if (setjmp(shared) == 0)
        fail(&shared, 1);
    expect_text(take_trace(), "skipped");
}

int main(void) {
    yc_frame(keeps_variables) frame;
    int value = 0;
    GENERATE(recovers, "0 101 1 102 2 -3");
    CANCEL(recovers, 0, "|");
    CANCEL(recovers, 3, "| -1");
    GENERATE(sets_it_twice, "1 first 2 second");
    GENERATE(in_a_loop, "1 11 2 22");
    yc_init(keeps_variables, &frame);
    for (int depth = 9; record(next_at(depth, &frame, &value), &value); depth = depth * 5 % 11) {
    }
    expect_text(take_trace(), "5 11 6 7");
    driver_takes_the_buffer_back();
    return finish();
}
