#include "check.h"

YC_GENERATOR(int) static int echo(int value) {
    yc_yield(value);
    return value;
}

YC_GENERATOR(int) static void loop_of_gotos(void) {
    int i = 0;
again:
    if (echo(i) == 2)
        goto out;
    i++;
    goto again;
out:
    yc_yield(9);
}

YC_GENERATOR(int) static void into_blocks(void) {
    int i = 1;
    goto inside;
    while (echo(i) < 3) {
        int local = 100;
        yc_yield(local);
    inside:
        local = 10 * i;
        yc_yield(-1);
        note(local);
        i++;
    }
    if (opaque(1))
        goto other_arm;
    if (echo(1)) {
        mark("then");
    } else {
    other_arm:
        yc_yield(7);
    }
}

/* The object lives as long as its block, so jumping back above its declaration keeps its value. */
YC_GENERATOR(int) static void back_above_a_declaration(void) {
    int *address = NULL;
above:
    yc_yield(address ? *address : -1);
    if (address)
        goto below;
    int kept = 5;
    int scalar = 6;
    address = &kept;
    goto above;
below:
    note(kept);
    note(scalar);
}

YC_GENERATOR(int) static void initialised_each_time(void) {
    int round = 0;
again:;
    int values[3] = {round};
    const int *same = values;
    yc_yield(same[0] + same[2]);
    values[2] = 50;
    if (++round < 3)
        goto again;
}

YC_GENERATOR(int) static void label_on_an_unbraced_body(void) {
    int i = 0;
    if (opaque(0))
    body:
        note(echo(i) + 1);
    if (i++ < 2)
        goto body;
}

YC_GENERATOR(int) static int early_returns(int way) {
    for (;;) {
        if (way == 0)
            return 1;
        switch (way) {
        case 1:
            return echo(2);
        default:
            yc_yield(way--);
        }
    }
}

YC_GENERATOR(int) static void returns(void) {
    note(early_returns(0));
    note(early_returns(3));
    return;
    yc_yield(99);
}

int main(void) {
    GENERATE(loop_of_gotos, "0 1 2 9");
    GENERATE(into_blocks, "-1 10 2 100 -1 20 3 7");
    GENERATE(back_above_a_declaration, "-1 5 5 6");
    GENERATE(initialised_each_time, "0 1 2");
    GENERATE(label_on_an_unbraced_body, "1 2 2 3");
    GENERATE(returns, "1 3 2 2 2");
    return finish();
}
