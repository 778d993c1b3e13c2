// skip: stackful
#include "check.h"

#if __GNUC__ >= 5
#define TRACE_RETURN returns++;
#define TRACED_RETURNS 3
#else
#define TRACE_RETURN
#define TRACED_RETURNS 0
#endif

struct pair {
    int first, second;
};

static int returns;

static void *refuse(void *context, size_t size, size_t align) {
    (void)context, (void)size, (void)align;
    mark("allocated");
    return NULL;
}

YC_GENERATOR(int) static void swaps(const int first, const int second, int left) {
    yc_yield(first);
    if (left > 0)
        swaps(second, first, left - 1);
}

YC_GENERATOR(int) static int echo(int value) {
    yc_yield(value);
    return value;
}

YC_GENERATOR(int) static void passes_structs(struct pair a, struct pair b, int start) {
    if (start == 0)
        return;
    yc_yield(a.first + b.second);
    passes_structs(b, a, echo(start - 1));
}

YC_GENERATOR(int) static void leaves_early(int step) {
    yc_yield(step);
    switch (step) {
    case 0:
        leaves_early(1);
        break;
    case 1:
        for (;;) {
            leaves_early(2);
            return;
        }
    case 2:
        while (opaque(1)) {
            step ? leaves_early(3) : (void)0;
            break;
        }
    }
}

YC_GENERATOR(int) static void without_a_second_frame(void) {
    const struct pair units = {1, 2}, tens = {10, 20};
    swaps(1, 2, 2);
    passes_structs(units, tens, 2);
    leaves_early(0);
}

YC_GENERATOR(int) static void falls_through(int step) {
    switch (step) {
    case 1:
        falls_through(0);
        // fall through
    default:
        yc_yield(step);
    }
}

YC_GENERATOR(int) static void goes_on_after_a_break(int step) {
    while (step > 0) {
        goes_on_after_a_break(step - 1);
        break;
    }
    yc_yield(step);
}

YC_GENERATOR(int) static void loops(int depth) {
    yc_yield(depth);
    for (int i = 0; i < depth; i++)
        loops(i);
}

YC_GENERATOR(int) static void points_at_itself(const int *outer, int own) {
    yc_yield(outer ? *outer : 0);
    if (own < 3)
        points_at_itself(&own, own + 1);
}

YC_GENERATOR(int) static void defers(int depth) {
    yc_defer(note(depth));
    if (depth > 0)
        defers(depth - 1);
}

YC_GENERATOR(int) static void traces(int depth) {
    if (depth > 0)
        traces(depth - 1);
    TRACE_RETURN
}

YC_GENERATOR(int) static void with_more_to_do(void) {
    falls_through(1);
    goes_on_after_a_break(1);
    loops(2);
    points_at_itself(NULL, 1);
    defers(1);
    traces(2);
}

int main(void) {
    static const yc_allocator none = {refuse, NULL, NULL};
    GENERATE(with_more_to_do, "0 1 0 1 2 0 1 0 0 1 2 0 1");
    expect(returns, TRACED_RETURNS);
    yc_set_allocator(&none);
    GENERATE(without_a_second_frame, "1 2 1 21 1 12 0 0 1 2 3");
    CANCEL(without_a_second_frame, 3, "|");
    return finish();
}
