// A fiber's stack has a limit, as a thread's has.
// skip: stackful
#include "check.h"

#include <stdint.h>

enum { DEPTH = 100000, STACK_ALLOWANCE = 16 * 1024 };

static uintptr_t lowest = UINTPTR_MAX, highest;
static int cleanups;

static void measure_stack(void) {
    const uintptr_t here = (uintptr_t)__builtin_frame_address(0);
    lowest = here < lowest ? here : lowest;
    highest = here > highest ? here : highest;
}

YC_GENERATOR(int) static int odd(int depth);

YC_GENERATOR(int) static int even(int depth) {
    yc_defer(expect(depth, cleanups); cleanups += 2; measure_stack(););
    measure_stack();
    if (depth > 0)
        return odd(depth - 1) + 1;
    /* Descending from the root at each resume would take 10^10 steps. */
    for (int i = 0; i < DEPTH; i++)
        yc_yield(i);
    return 0;
}

YC_GENERATOR(int) static int odd(int depth) {
    return even(depth - 1) + 1;
}

int main(void) {
    yc_frame(even) frame;
    int value = 0, count = 0;
    yc_init(even, &frame, DEPTH);
    while (yc_next(even, &frame, &value) == YC_VALUE)
        count += value == count;
    yc_result(even, &frame, &value);
    expect(count, DEPTH);
    expect(value, DEPTH);

    cleanups = 0;
    yc_init(even, &frame, DEPTH);
    expect(yc_resume(even, &frame), YC_VALUE);
    yc_destroy(even, &frame);
    expect(cleanups, DEPTH + 2);
    expect(highest - lowest < STACK_ALLOWANCE, 1);
    return finish();
}
