// engine: on_a_shared_stack shared-stack
// engine: lends_to_a_fiber private-stack
// engine: guarded_on_a_stack shared-stack
// engine: add_on_a_stack shared-stack
#include "check.h"

#define SOON 1

YC_COROUTINE static void inner(int id, int steps) {
    yc_defer(note(id + 1));
    while (steps-- > 0)
        yc_yield();
}

YC_COROUTINE static int guarded(int id, int steps) {
    yc_defer(note(id));
    inner(id, steps);
    return id;
}

YC_COROUTINE static void losers(void) {
    yc_defer(mark("own"));
    note(yc_race(guarded(10, 9), guarded(20, SOON), guarded(30, 9)));
}

YC_COROUTINE static int pair(int id) {
    yc_defer(note(id));
    return yc_race(guarded(id + 10, 9), guarded(id + 20, 9));
}

YC_COROUTINE static void nested(void) {
    int inside = -1, never = -1;
    note(yc_race(pair(100), never = yc_race(guarded(10, 9), guarded(20, 9)),
                 yc_all(guarded(30, 1), inside = yc_race(guarded(40, 9), guarded(50, 2)))));
    expect(inside, 1);
    expect(never, -1);
}

YC_COROUTINE static void write_when_cancelled(int *place) {
    yc_defer(*place = 7);
    yc_wait_until(opaque(0));
}

/* The loan outlasts the race's last use of the variable, and shares no bytes with the winner. */
YC_COROUTINE static void loans_last(void) {
    int unread[4], read = 0;
    int winner = yc_race(write_when_cancelled(unread), write_when_cancelled(&read), inner(0, 1));
    yc_yield();
    expect(winner, 2);
    expect(read, 7);
}

YC_COROUTINE static int sum(const int *values, int count) {
    yc_yield();
    return count == 2 ? values[0] + values[1] : -1;
}

YC_COROUTINE static void in_other_statements(void) {
    int total = 0, part = 0;
    for (int round = 0; yc_race(inner(0, round), inner(10, 1)) == 0; round++)
        total++;
    expect(total, 2);
    switch (total) {
    case 2:
        switch (yc_race(inner(0, 5), part = sum((int[]){total, 40}, 2))) {
        case 1:
            total = part;
            break;
        default:
            total = -1;
        }
        break;
    default:
        break;
    }
    expect(total + (opaque(0) && yc_race(inner(0, 1))) + yc_race(inner(0, 2), inner(0, 1)), 43);
    take_trace();
}

#define WITHIN(steps, call) (yc_race(call, inner(90, steps)) == 0)

YC_COROUTINE static void in_a_macro(void) {
    int id = 0;
    expect(WITHIN(1, id = guarded(10, 2)), 0);
    expect(WITHIN(2, id = guarded(20, 2)), 1);
    expect(id, 20);
}

YC_COROUTINE YC_STACKFUL static int guarded_on_a_stack(int id, int steps) {
    return guarded(id, steps);
}

YC_COROUTINE YC_STACKFUL static void on_a_shared_stack(void) {
    int id = 0;
    yc_defer(mark("own"));
    note(yc_race(guarded_on_a_stack(10, 9), guarded(20, 9), id = guarded_on_a_stack(30, 1)));
    note(id);
}

YC_COROUTINE YC_STACKFUL static void add_on_a_stack(int *total, int amount) {
    yc_yield();
    *total += amount;
}

YC_COROUTINE YC_STACKFUL static void lends_to_a_fiber(void) {
    int total = 0;
    yc_all(add_on_a_stack(&total, 1), add_on_a_stack(&total, 2));
    expect(total, 3);
}

int main(void) {
    RUN(losers);
    expect_text(take_trace(), "21 20 31 30 11 10 1 own");
    CANCEL(losers, 0, "|");
    CANCEL(losers, 1, "| 31 30 21 20 11 10 own");
    RUN(nested);
    expect_text(take_trace(), "31 30 51 50 41 40 21 20 11 10 121 120 111 110 100 2");
    CANCEL(nested, 2, "31 30 | 51 50 41 40 21 20 11 10 121 120 111 110 100");
    RUN(loans_last);
    RUN(in_other_statements);
    RUN(in_a_macro);
    expect_text(take_trace(), "91 11 10 21 20 91");
    RUN(on_a_shared_stack);
    expect_text(take_trace(), "31 30 21 20 11 10 2 30 own");
    CANCEL(on_a_shared_stack, 1, "| 31 30 21 20 11 10 own");
    RUN(lends_to_a_fiber);
    return finish();
}
