// engine: on_a_fiber stackful
// engine: alternates_on_a_fiber stackful
// engine: alternates any
#include "check.h"

struct totals {
    long long sum;
    int count;
};

YC_GENERATOR(int) YC_RECEIVER(int) YC_STACKLESS static int leaf(int *count) {
    int value = 0;
    yc_defer(mark("leaf"););
    yc_yield(++*count);
    yc_wait_until(opaque(1));
    return yc_receive(&value) ? value : -1;
}

YC_GENERATOR(int) YC_RECEIVER(int) YC_STACKFUL static struct totals on_a_fiber(struct totals from) {
    int value = 0;
    yc_defer(mark("fiber"););
    from.sum += leaf(&from.count);
    if (yc_receive(&value))
        from.sum += value;
    return from;
}

YC_GENERATOR(int) YC_RECEIVER(int) static void top(void) {
    struct totals totals = {0, 0};
    yc_defer(mark("top"););
    totals = on_a_fiber(on_a_fiber(totals));
    yc_yield((int)totals.sum);
}

YC_GENERATOR(int) static int alternates(int depth);

YC_GENERATOR(int) YC_STACKFUL static int alternates_on_a_fiber(int depth) {
    yc_defer(note(-depth););
    return alternates(depth - 1) + 1;
}

YC_GENERATOR(int) static int alternates(int depth) {
    yc_defer(note(-depth););
    yc_yield(depth);
    return depth > 0 ? alternates_on_a_fiber(depth - 1) + 1 : 0;
}

YC_GENERATOR(int) static void recursion_through_both(void) {
    yc_yield(alternates(4));
}

int main(void) {
    yc_frame(top) frame;
    int value = 0, sent = 0;
    yc_status status;
    yc_init(top, &frame);
    while (record(status = yc_next(top, &frame, &value), &value))
        if (status == YC_NEEDS_INPUT)
            yc_send(top, &frame, sent += 10);
    expect_text(take_trace(), "1 leaf fiber 2 leaf fiber 100 top");
    CANCEL(top, 2, "| leaf fiber top");
    GENERATE(recursion_through_both, "4 2 0 0 -1 -2 -3 -4 4");
    CANCEL(recursion_through_both, 3, "| 0 -1 -2 -3 -4");
    return finish();
}
