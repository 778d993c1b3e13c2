#include "check.h"

YC_GENERATOR(int) static int echo(int value) {
    yc_yield(value);
    return value;
}

YC_GENERATOR(int) static void last_first(void) {
    yc_defer(mark("a"););
    yc_yield(1);
    {
        yc_defer(mark("b"); mark("c"););
        yc_defer(mark("d"));
        yc_yield(2);
    }
    yc_defer(mark("e"););
    yc_yield(3);
}

YC_GENERATOR(int) static void loop_exits(void) {
    for (int i = 0; i < 4; i = echo(i + 1)) {
        yc_defer(note(-i););
        if (i == 0)
            continue;
        yc_defer(mark("late"););
        switch (i) {
        case 1: {
            yc_defer(mark("case"););
            break;
        }
        case 2: {
            yc_defer(mark("skip"););
            yc_yield(20);
            continue;
        }
        }
        if (i == 3)
            break;
        mark("bottom");
    }
    mark("out");
}

YC_GENERATOR(int) static void gotos(void) {
    int round = 0;
    yc_defer(mark("outer"););
again:;
    yc_defer(note(round););
    {
        yc_defer(mark("inner"););
        if (round == 0)
            goto within;
        yc_yield(50);
    within:
        if (++round < 2)
            goto again;
        goto out;
    }
out:
    mark("out");
}

struct pair {
    int a, b;
};

YC_GENERATOR(int) static struct pair value_before_cleanup(int way) {
    struct pair pair = {1, 2};
    yc_defer(pair.a = -1; mark("spoil"););
    if (way)
        return (struct pair){echo(pair.a), 0};
    return pair;
}

YC_GENERATOR(int) static int never_suspends(int x) {
    yc_defer(x = 0; note(x););
    return x;
}

YC_GENERATOR(int) static void results(void) {
    note(value_before_cleanup(0).a);
    note(value_before_cleanup(1).a);
    note(never_suspends(7));
}

YC_GENERATOR(int) static void sees_the_right_variables(void) {
    int only_deferred = opaque(1), changed = 2, x = 3;
    yc_defer(note(only_deferred); note(changed); note(x););
    yc_yield(0);
    changed = 20;
    {
        int x = 30;
        yc_defer(changed += x;);
        yc_yield(0);
        if (opaque(x))
            return;
    }
}

static int name = 1;

YC_GENERATOR(int) static void binds_names_where_it_stands(void) {
    yc_defer(note(name););
    int name = 2;
    yc_yield(name);
    if (opaque(name))
        return;
    mark("unreachable");
}

YC_GENERATOR(int) static void holds_any_statements(void) {
    int count = 3;
    yc_defer(
        int a = 1, b[2] = {2, 3};
        for (int i = 0; i < count; i++) {
            if (i == 1)
                continue;
            switch (i) {
            case 0: note(a); break;
            default: note(b[1]);
            }
        }
        mark(__func__);
    );
    yc_yield(0);
    if (opaque(0))
        return;
    yc_yield(0);
}

int main(void) {
    GENERATE(last_first, "1 2 d b c 3 e a");
    GENERATE(loop_exits, "0 1 case bottom late -1 2 20 skip late -2 3 late -3 out");
    GENERATE(gotos, "inner 1 50 inner out 2 outer");
    GENERATE(results, "spoil 1 1 spoil 1 0 7");
    GENERATE(sees_the_right_variables, "0 0 1 50 3");
    GENERATE(binds_names_where_it_stands, "2 1");
    GENERATE(holds_any_statements, "0 0 1 3 holds_any_statements");
    CANCEL(sees_the_right_variables, 1, "| 1 2 3");
    CANCEL(sees_the_right_variables, 2, "| 1 50 3");
    CANCEL(binds_names_where_it_stands, 1, "| 1");
    CANCEL(holds_any_statements, 1, "| 1 3 holds_any_statements");
    return finish();
}
