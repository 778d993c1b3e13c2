#include "check.h"

// clang-format off
YC_GENERATOR(int) static int echo(int v) { yc_yield(v); return v; } YC_GENERATOR(int) static void one_line(void) { yc_yield(1); yc_yield(2); echo(3); echo(4);
    yc_yield(5); yc_yield(6);
    yc_yield(7);yc_yield(8);{yc_yield(9);}if(opaque(1))yc_yield(10);else yc_yield(11);}

YC_GENERATOR(int) static void spread_over_lines(void) {
    const int first = __LINE__;
    yc_yield /* a comment */
    (
        echo // another, with a ) in it
        (1) +
        __LINE__ - first
    )
    ;
    yc_yield(__LINE__ - first);
    for (int i = 0;
         echo(i) < 1; // the step moves
         i += echo(__LINE__ - first))
        yc_yield(__LINE__ - first);
    yc_yield(__LINE__ - first);
}

#line 254
YC_GENERATOR(int) static void around_255(void) { yc_yield(__LINE__);
    yc_yield(__LINE__); yc_yield(0);
    yc_yield(__LINE__);
}
#line 255
YC_GENERATOR(int) static void only_on_255(void) { yc_yield(1); yc_yield(2); }
#line 65534
YC_GENERATOR(int) static void around_65535(void) { yc_yield(__LINE__);
    yc_yield(__LINE__); yc_yield(0);
    yc_yield(__LINE__);
    yc_yield(__LINE__);
}

YC_GENERATOR(int) static void renumbered_inside(void) {
#line 7 "grammar.y"
    yc_yield(__LINE__);
    mark(__FILE__);
#line 7
    yc_yield(__LINE__ + 1);
#line 2000000000
    yc_yield(__LINE__);
}
// clang-format on

int main(void) {
    GENERATE(one_line, "1 2 3 4 5 6 7 8 9 10");
    GENERATE(spread_over_lines, "1 6 8 0 12 11 11 13");
    GENERATE(around_255, "254 255 0 256");
    GENERATE(only_on_255, "1 2");
    GENERATE(around_65535, "65534 65535 0 65536 65537");
    GENERATE(renumbered_inside, "7 grammar.y 8 2000000000");
    expect_text(__FILE__, "grammar.y");
    return finish();
}
