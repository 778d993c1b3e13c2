// engine: on_a_fiber private-stack
#include "check.h"
#include "lender.yc.h"

YC_GENERATOR(int *) YC_STACKLESS static void embeds(int start) {
    lender(start);
}

YC_GENERATOR(int *) YC_STACKFUL static void on_a_fiber(int start) {
    embeds(start);
}

int main(void) {
    yc_frame(on_a_fiber) first, second;
    int *in_first = NULL, *in_second = NULL;
    yc_init(on_a_fiber, &first, 1);
    yc_init(on_a_fiber, &second, 2);
    yc_next(on_a_fiber, &first, &in_first);
    yc_next(on_a_fiber, &second, &in_second);
    expect(*in_first, 1);
    expect(*in_second, 2);
    yc_destroy(on_a_fiber, &first);
    yc_destroy(on_a_fiber, &second);
    return finish();
}
