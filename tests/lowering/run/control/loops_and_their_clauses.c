#include "check.h"

YC_GENERATOR(int) static int echo(int value) {
    yc_yield(value);
    return value;
}

YC_GENERATOR(int) static void every_clause_of_for(void) {
    for (int i = echo(1), end = echo(4); echo(i + 10) < end + 10; i += echo(1)) {
        if (i == 2)
            continue;
        yc_yield(-i);
    }
}

YC_GENERATOR(int) static void continue_runs_the_condition(void) {
    int i = 0;
    while (echo(i++) < 3) {
        if (i == 2)
            continue;
        mark("w");
    }
    do {
        if (i == 3)
            continue;
        mark("d");
    } while (echo(--i) > 2);
    do {
        continue;
    } while (echo(0));
}

YC_GENERATOR(int) static void break_skips_the_step(void) {
    for (int i = 0;; i = echo(i + 1))
        for (int j = 0;; yc_yield(100 + j), j++) {
            if (i == 2)
                return;
            if (j == 1)
                break;
        }
}

YC_GENERATOR(int) static void inner_loops_keep_their_continue(void) {
    for (int i = 0; i < 2; i = echo(i + 1)) {
        for (int j = 0; j < 3; j++) {
            if (j == 1)
                continue;
            note(50 + j);
        }
        do {
            continue;
        } while (0);
        mark("end");
    }
}

YC_GENERATOR(int) static void bodies_without_braces(void) {
    int i;
    for (i = 0; i < 2; i++)
        yc_yield(i);
    while (i-- > 1)
        note(echo(7));
    do
        yc_yield(i);
    while (++i < 2);
    for (yc_yield(8); yc_yield(9), 0;)
        ;
    if (i)
        for (int k = echo(5); k < 6; k++)
            mark("for");
    else
        mark("else");
}

YC_GENERATOR(int) static void else_chains(void) {
    for (int i = 0; i < 4; i++)
        if (echo(i) == 0)
            mark("a");
        else if (echo(10 + i) == 11)
            yc_yield(-1);
        else if (i == 2)
            (void)echo(-2);
        else
            return;
    mark("unreachable");
}

YC_GENERATOR(int) static void for_scope_ends_with_the_loop(void) {
    int i = 40;
    for (int i = echo(1); i < 3; i += echo(1)) {
        int i = echo(20);
        note(i);
    }
    yc_yield(i);
}

YC_GENERATOR(int) static void carried_only_by_the_back_edge(void) {
    int previous = 0, current = 1, changed_late = 9;
    for (int round = 0; round < 4; round++) {
        const int next = previous + current;
        note(changed_late);
        previous = current;
        current = next;
        if (round % 2)
            changed_late = round;
        yc_yield(next);
    }
}

int main(void) {
    GENERATE(every_clause_of_for, "1 4 11 -1 1 12 1 13 -3 1 14");
    GENERATE(continue_runs_the_condition, "0 w 1 2 w 3 d 3 2 0");
    GENERATE(break_skips_the_step, "100 1 100 2");
    GENERATE(inner_loops_keep_their_continue, "50 52 end 1 50 52 end 2");
    GENERATE(bodies_without_braces, "0 1 7 7 0 1 8 9 5 for");
    GENERATE(else_chains, "0 a 1 11 -1 2 12 -2 3 13");
    GENERATE(for_scope_ends_with_the_loop, "1 20 20 1 20 20 1 40");
    GENERATE(carried_only_by_the_back_edge, "9 1 9 2 1 3 1 5");
    return finish();
}
