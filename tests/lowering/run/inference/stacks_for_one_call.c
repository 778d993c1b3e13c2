// options: --infer
// flags: -std=gnu11
// engine: emit_all stackful
// engine: emit_all stackful
// engine: reversed stackful
// engine: once stackful
// engine: by_compiler stackful
// engine: dispatch stackful
#include "check.h"

#include <stdarg.h>

YC_GENERATOR(int) static void emit(int value) {
    yc_defer(mark("e"));
    yc_yield(value);
}

static void emit_if_possible(int value) {
    if (yc_can_suspend())
        emit(value);
}

// warning: 'emit_all' takes a stack .* is variadic, and lies on the path top -> middle -> emit_all -> emit_if_possible
static double emit_all(int count, ...) {
    va_list rest;
    double last;
    va_start(rest, count);
    while (count-- > 0)
        emit_if_possible(va_arg(rest, int));
    last = va_arg(rest, double);
    va_end(rest);
    return last;
}

// warning: 'reversed' takes a stack .* variable-length array
static void reversed(int count) {
    int values[count];
    for (int i = 0; i < count; i++)
        values[i] = i;
    while (count-- > 0)
        emit(values[count]);
}

#define COUNT_CALLS(name) static int name; name++
// warning: 'once' takes a stack .* 'COUNT_CALLS'
static int once(void) {
    COUNT_CALLS(calls);
    emit_if_possible(calls);
    return calls;
}

// warning: 'by_compiler' takes a stack .* depends on the compiler
static void by_compiler(void) {
#ifdef __clang__
    emit(7);
#else
    emit(3 + 4);
#endif
}

// warning: 'dispatch' takes a stack .* computed goto
static void dispatch(int which) {
    static void *const labels[] = {&&first, &&second};
    goto *labels[which];
first:
    emit(8);
second:
    emit(9);
}

static int middle(char small) {
    double (*through)(int, ...) = emit_all;
    return (int)emit_all(2, small, 2, 40.0F) + (int)through(1, 3, 2.0);
}

YC_GENERATOR(int) static void top(void) {
    yc_yield(middle(1));
    reversed(2);
    once();
    by_compiler();
    dispatch(1);
}

int main(void) {
    expect(once(), 1);
    expect(middle(1), 42);
    GENERATE(top, "1 e 2 e 3 e 42 1 e 0 e 2 e 7 e 9 e");
    CANCEL(top, 2, "e | e");
    return finish();
}
