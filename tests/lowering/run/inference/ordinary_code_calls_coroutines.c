// options: --infer
// engine: on_a_stack stackful
// engine: sort stackful
#include "check.h"

#include <stdlib.h>

static const char *buffered = "";

YC_RECEIVER(char) static int next_byte(void) {
    char byte = 0;
    yc_defer(mark("left"));
    if (*buffered != '\0')
        return *buffered++;
    return yc_can_suspend() && yc_receive(&byte) ? byte : -1;
}

YC_COROUTINE static int depth(int n) {
    if (n == 0)
        return yc_can_suspend();
    return 10 + depth(n - 1);
}

YC_COROUTINE YC_STACKFUL static int on_a_stack(int n) {
    yc_defer(mark("stack"));
    return n + yc_can_suspend() + depth(0);
}

static int pair(void) {
    const int first = next_byte();
    return first + next_byte();
}

static int compare(const void *a, const void *b) {
    yc_yield();
    return *(const int *)a - *(const int *)b;
}

// warning: 'sort' takes a stack .* 'compare' .* reads -> sort -> compare
static void sort(int *values) {
    qsort(values, 3, sizeof *values, compare);
}

YC_RECEIVER(char) YC_GENERATOR(int) static void reads(void) {
    int values[3] = {3, 1, 2};
    yc_yield(pair());
    yc_yield(depth(2) + on_a_stack(100));
    sort(values);
    yc_yield((100 * values[0]) + (10 * values[1]) + values[2]);
}

int main(void) {
    yc_frame(reads) frame;
    yc_status status;
    int value = 0;
    buffered = "\1";
    expect(pair(), 0);
    expect(depth(40), 400);
    expect(on_a_stack(5), 5);
    expect_text(take_trace(), "left left stack");

    buffered = "\1";
    yc_init(reads, &frame);
    while (record(status = yc_next(reads, &frame, &value), &value))
        if (status == YC_NEEDS_INPUT)
            yc_send(reads, &frame, 2);
    expect_text(take_trace(), "left left 3 stack 123 123");
    expect(suspensions() >= 6, 1);
    return finish();
}
