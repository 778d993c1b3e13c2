// frame: range 16
// frame: sibling_buffers 272
// frame: dead_before_each_suspension 8
// frame: buffer_between_suspensions 8
// frame: large_argument 1032
// frame: passes_a_large_argument 1040
// frame: sibling_calls 288
// frame: one_after_another 24
// frame: stateless 1
#include "check.h"

#include <string.h>

struct large {
    char bytes[1024];
};

YC_COROUTINE static void stateless(void) {
    yc_yield();
}

YC_GENERATOR(int) static void range(int lo, int hi) {
    for (int i = lo; i < hi; i++)
        yc_yield(i);
}

YC_GENERATOR(int) static void sibling_buffers(void) {
    {
        char first[256];
        strcpy(first, "first");
        yc_yield(1);
        mark(first);
    }
    {
        char second[256];
        strcpy(second, "second");
        yc_yield(2);
        mark(second);
    }
}

YC_GENERATOR(int) static void dead_before_each_suspension(void) {
    long long a = opaque(1), b = opaque(2), c = opaque(3);
    yc_yield((int)(a + b + c));
    a = opaque(4);
    yc_yield((int)a);
}

YC_GENERATOR(int) static void buffer_between_suspensions(void) {
    yc_yield(1);
    {
        char scratch[4096];
        strcpy(scratch, "scratch");
        mark(scratch);
    }
    yc_yield(2);
}

YC_GENERATOR(int) static void large_argument(struct large large) {
    yc_yield(large.bytes[0]);
    mark(large.bytes + 1);
}

YC_GENERATOR(int) static void passes_a_large_argument(void) {
    static const struct large large = {"\7large"};
    large_argument(large);
}

YC_GENERATOR(int) static void sibling_calls(void) {
    sibling_buffers();
    range(5, 7);
    sibling_buffers();
}

YC_GENERATOR(int) static void one_after_another(void) {
    const long long a = opaque(1);
    yc_yield(0);
    const long long b = a + opaque(1);
    yc_yield(0);
    const long long c = b + opaque(1);
    yc_yield(0);
    const long long d = c + opaque(1);
    yc_yield(0);
    note((int)d);
}

int main(void) {
    RUN(stateless);
    GENERATE(dead_before_each_suspension, "6 4");
    GENERATE(buffer_between_suspensions, "1 scratch 2");
    GENERATE(passes_a_large_argument, "7 large");
    GENERATE(sibling_calls, "1 first 2 second 5 6 1 first 2 second");
    GENERATE(one_after_another, "0 0 0 0 4");
    return finish();
}
