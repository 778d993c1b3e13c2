#include "check.h"
#include "shared.h"

YC_GENERATOR(int) static void helper(int value) {
    yc_yield(value);
}

YC_GENERATOR(int) struct outcome ping(int depth) {
    yc_defer(mark("ping"););
    helper(depth);
    struct outcome outcome = pong(depth - 1, "pong");
    outcome.steps++;
    return outcome;
}

YC_GENERATOR(int) static void plays(void) {
    int local = 1;
    note(ping(3).steps);
    lends(&local);
    note(local);
}

int main(void) {
    const yc_handle handle = yc_new(doubles);
    int value = 21;
    GENERATE(plays, "3 -2 1 0 pong ping pong ping 2 1 2");
    CANCEL(plays, 3, "| ping pong ping");
    yc_handle_send(handle, &value);
    expect(yc_handle_next(handle, &value), YC_VALUE);
    expect(value, 42);
    yc_handle_destroy(handle);
    return finish();
}
