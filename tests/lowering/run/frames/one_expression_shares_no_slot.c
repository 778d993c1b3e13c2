#include "check.h"

struct wide {
    long values[40];
};
struct triple {
    long a, b, c;
};
static struct wide other;

YC_GENERATOR(int) static int given(int value) {
    yc_yield(value);
    return value;
}

static int count_wrong(struct wide wide, int wrong) {
    for (int i = 0; i < 40; i++)
        wrong += wide.values[i] != i;
    return wrong;
}

static int sum(const long *values, struct triple triple) {
    return (int)(values[0] + values[1] + values[2] + triple.a);
}

YC_GENERATOR(int) static void copies(void) {
    struct wide own;
    for (int i = 0; i < 40; i++)
        own.values[i] = i;
    yc_yield(1);
    note(count_wrong(opaque(1) ? own : (given(9), other), given(0)));
}

YC_GENERATOR(int) static void overwrites(struct triple parameter) {
    long values[3] = {1, 2, 3};
    yc_yield(1);
    yc_yield(sum(values, parameter = (struct triple){10, 8, 9}));
    note((int)parameter.b);
}

YC_GENERATOR(int) static void passes(void) {
    overwrites((struct triple){0, 0, 0});
}

int main(void) {
    GENERATE(copies, "1 0 0");
    GENERATE(passes, "1 16 8");
    return finish();
}
