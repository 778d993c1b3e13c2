// options: --infer
// engine: report stackful
// engine: on_a_stack stackful
// engine: both stackful
#include "check.h"

YC_GENERATOR(int) static void emit(int value) {
    yc_yield(value);
}

// warning: 'report' takes a stack for each call that may pause: it is variadic
static void report(int value, ...) {
    emit(value);
}

YC_GENERATOR(int) static void arm(int value) {
    report(value, 0);
}

YC_GENERATOR(int) YC_STACKFUL static void on_a_stack(void) {
    yc_all(arm(1), arm(2));
}

YC_COROUTINE static int asks(void) {
    return yc_can_suspend();
}

YC_COROUTINE YC_STACKFUL static int both(void) {
    int first = -1, second = -1;
    yc_all(first = asks(), second = asks());
    return first + second;
}

YC_GENERATOR(int) static void driven(void) {
    yc_yield(both());
}

int main(void) {
    GENERATE(on_a_stack, "1 2");
    GENERATE(driven, "2");
    expect(both(), 0);
    return finish();
}
