// options: --infer
// engine: on_a_stack stackful
// skip: tcc
#include "check.h"

YC_COROUTINE static int coroutine_asks(void) {
    return yc_can_suspend();
}

static void asks(const int *base) {
    note(*base + yc_can_suspend() + coroutine_asks());
}

YC_COROUTINE static void lowered(void) {
    const int base = 10;
    yc_defer(asks(&base));
    yc_yield();
}

YC_GENERATOR(int) YC_STACKFUL static void on_a_stack(void) {
    const int base = 30;
    lowered();
    {
        __attribute__((cleanup(asks))) const int inner = 20;
        yc_defer(asks(&base));
    }
    asks(&base);
}

int main(void) {
    GENERATE(on_a_stack, "10 30 20 32");
    return finish();
}
