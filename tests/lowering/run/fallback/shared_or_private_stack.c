// engine: only_values shared-stack
// engine: indexes_an_array shared-stack
// engine: vouched_for shared-stack
// engine: publishes private-stack
// engine: publishes_through_a_function private-stack
// engine: yields_an_address private-stack
// engine: lends_to_a_callee private-stack
// engine: publishes_a_literal private-stack
// engine: publishes_alloca private-stack
// engine: calls_a_publisher stackful
// engine: callee_publishes_its_own any
#include "check.h"

#include <alloca.h>

static int *published;

static void publish(int *address) {
    published = address;
}

YC_GENERATOR(int) YC_STACKFUL static void only_values(void) {
    for (int i = 0;; i++)
        yc_yield(i);
}

/* Writes over whatever another coroutine left on the shared stack. */
YC_GENERATOR(int) YC_STACKFUL static void indexes_an_array(void) {
    volatile int cells[2048];
    for (int round = 0;; round++) {
        for (int i = 0; i < 2048; i++)
            cells[i] = -round;
        yc_yield(cells[round]);
    }
}

YC_GENERATOR(int) YC_SHARED_STACK static void vouched_for(void) {
    int local = 4;
    escape(&local);
    yc_yield(0);
    yc_yield(local);
}

YC_GENERATOR(int *) YC_STACKFUL static int publishes(void) {
    int local = 1;
    published = &local;
    yc_yield();
    return local;
}

YC_GENERATOR(int *) YC_STACKFUL static int publishes_through_a_function(void) {
    struct {
        int cells[2];
    } local = {{0, 1}};
    publish(local.cells + 1);
    yc_yield();
    return local.cells[1];
}

YC_GENERATOR(int *) YC_STACKFUL static int yields_an_address(void) {
    int local = 1, *alias = &local;
    yc_yield(alias);
    return local;
}

YC_GENERATOR(int *) static void passes_it_on(int *address) {
    yc_yield(address);
}

YC_GENERATOR(int *) YC_STACKFUL static int lends_to_a_callee(void) {
    int local = 1;
    passes_it_on(&local);
    return local;
}

YC_GENERATOR(int *) YC_STACKFUL static int publishes_a_literal(void) {
    const int *literal = published = (int[]){1};
    yc_yield();
    return *literal;
}

YC_GENERATOR(int *) YC_STACKFUL static int publishes_alloca(void) {
    int *cell = alloca(sizeof *cell);
    *cell = 1;
    yc_yield(cell);
    return *cell;
}

YC_GENERATOR(int *) static int callee_publishes_its_own(void) {
    int local = 1;
    yc_yield(&local);
    return local;
}

YC_GENERATOR(int *) YC_STACKFUL static int calls_a_publisher(void) {
    return callee_publishes_its_own();
}

static void use_its_local_while_suspended(yc_handle owner) {
    const yc_handle intruder = yc_new(indexes_an_array);
    int result = 0;
    yc_handle_next(owner, &published);
    yc_handle_resume(intruder);
    expect(*published, 1);
    *published = 2;
    yc_handle_resume(intruder);
    expect(yc_handle_resume(owner), YC_DONE);
    yc_handle_result(owner, &result);
    expect(result, 2);
    yc_handle_destroy(owner);
    yc_handle_destroy(intruder);
}

int main(void) {
    CANCEL(only_values, 3, "|");
    GENERATE(vouched_for, "0 4");
    use_its_local_while_suspended(yc_new(publishes));
    use_its_local_while_suspended(yc_new(publishes_through_a_function));
    use_its_local_while_suspended(yc_new(yields_an_address));
    use_its_local_while_suspended(yc_new(lends_to_a_callee));
    use_its_local_while_suspended(yc_new(publishes_a_literal));
    use_its_local_while_suspended(yc_new(publishes_alloca));
    use_its_local_while_suspended(yc_new(calls_a_publisher));
    return finish();
}
