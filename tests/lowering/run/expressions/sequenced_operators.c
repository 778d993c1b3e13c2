// flags: -std=c99 -pedantic -Wno-sign-compare
#include "check.h"

YC_GENERATOR(int) static int echo(int value) {
    yc_yield(value);
    return value;
}

YC_GENERATOR(int) static void short_circuits(void) {
    expect(echo(0) && echo(1), 0);
    expect(echo(2) && echo(3), 1);
    expect(echo(4) || echo(5), 1);
    expect(echo(0) || echo(6), 1);
    expect(note(0) && echo(7), 0);
    expect(echo(8) && note(9), 1);
    expect((echo(0) && echo(10)) || (note(11) && !echo(0)), 1);
    expect(0 && echo(12), 0);
}

YC_GENERATOR(int) static void truth_of_wide_values(void) {
    const double half = opaque(1) / 2.0;
    const long long high = (long long)opaque(1) << 40;
    const char *pointer = escape("");
    expect(half && echo(1), 1);
    expect(high && echo(2), 1);
    expect(pointer && echo(3), 1);
    expect(echo(0) || half, 1);
    expect(echo(4) && high, 1);
    expect(half ? echo(5) : echo(6), 5);
}

YC_GENERATOR(int) static void conditionals(void) {
    int local = 3;
    expect(echo(1) ? echo(2) : echo(3), 2);
    expect(note(0) ? echo(4) : note(5), 5);
    expect(echo(0) ? 6 : echo(0) ? 7 : echo(8), 8);
    expect((opaque(1) ? echo(-1) : 0U) > 0, 1);
    expect((opaque(1) ? echo(1) : 0.5) / 2 > 0, 1);
    expect(*(opaque(1) ? (yc_yield(9), &local) : NULL), 3);
    expect((opaque(0) ? (yc_yield(10), &local) : 0) == NULL, 1);
    opaque(1) ? yc_yield(11) : yc_yield(12);
    opaque(0) ? yc_yield(13) : mark("plain");
}

YC_GENERATOR(int) static void commas(void) {
    int x = 1;
    expect((note(1), yc_yield(2), note(3), echo(4), note(5)), 5);
    expect((x++, yc_yield(x), x++, x), 3);
    x = (yc_yield(x), x + 1), yc_yield(x);
    expect((x = 7, echo(x)) + 1, 8);
    (void)yc_yield(8);
    (yc_yield(9));
    yc_yield(echo(echo(10) + 1) + 1);
}

/* The left side is read before the right one changes it. */
YC_GENERATOR(int) static void effects_before_a_sequence_point(void) {
    int x = 1, count = 0;
    expect(x-- && echo(x + 20), 1);
    expect(x++ ? echo(30) : echo(x + 40), 41);
    expect(x && (x = 0, echo(50)), 1);
    while (count++ < 2 && echo(count))
        ;
    expect(count, 3);
}

YC_GENERATOR(int) static void unevaluated_operands(void) {
    char buffer[sizeof echo(1)];
    expect(sizeof echo(2), sizeof(int));
    expect(sizeof buffer + (size_t)echo(3), sizeof(int) + 3);
}

int main(void) {
    GENERATE(short_circuits, "0 2 3 4 0 6 0 8 9 0 11 0");
    GENERATE(truth_of_wide_values, "1 2 3 0 4 5");
    GENERATE(conditionals, "1 2 0 5 0 0 8 -1 1 9 11 plain");
    GENERATE(commas, "1 2 3 4 5 2 3 4 7 8 9 10 11 12");
    GENERATE(effects_before_a_sequence_point, "20 41 50 1 2");
    GENERATE(unevaluated_operands, "3");
    return finish();
}
