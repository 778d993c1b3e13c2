#include "check.h"

#include <setjmp.h>

static jmp_buf handler;

YC_COROUTINE static void checks(int value) {
    yc_yield();
    if (value < 0)
        longjmp(handler, 1);
}

YC_COROUTINE static void rests(void) {
    yc_yield();
}

// warning: a longjmp must not leave an arm of this coroutine's yc_race
YC_COROUTINE static int may_jump(int value) {
    return yc_race(checks(value), rests());
}

YC_COROUTINE static int cannot_jump(void) {
    return yc_race(rests(), rests());
}

YC_GENERATOR(int) static void top(void) {
    if (setjmp(handler) == 0)
        yc_yield(may_jump(1) + cannot_jump());
}

int main(void) {
    GENERATE(top, "0");
    return finish();
}
