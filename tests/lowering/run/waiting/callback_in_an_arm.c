// engine: timed private-stack
// engine: visit private-stack
// engine: ticks any
// engine: slow any
// skip: stackful
#include "check.h"

static void each(int count, void (*action)(int)) {
    for (int i = 0; i < count; i++)
        action(i);
}

YC_COROUTINE static void slow(int number) {
    note(number);
    yc_yield();
}

// warning: 'visit' runs on the stackful engine: it is an arm, and a callback that suspends it
YC_COROUTINE static void visit(void (*action)(int)) {
    each(9, action);
}

YC_COROUTINE static void ticks(int steps) {
    while (steps-- > 0)
        yc_yield();
}

YC_COROUTINE YC_STACKFUL static void timed(void) {
    expect(yc_race(visit(slow), ticks(2)), 1);
}

int main(void) {
    RUN(timed);
    expect_text(take_trace(), "0 1 2");
    return finish();
}
