// flags: -std=gnu99 -Wno-implicit-int -Wno-deprecated-non-prototype -Wno-return-type
// flags: -Wno-missing-parameter-type -Wno-old-style-declaration -Wno-unknown-warning-option
// skip: tcc
#include "check.h"

// clang-format off
YC_GENERATOR(int) static double old_style(letter, real, text, count)
    float real;
    char letter, *text;
    register count;
{
    yc_yield(letter);
    yc_yield(text[count]);
    return real * 2;
}

YC_GENERATOR(int) static implicit_result(value)
    int value;
{
    auto kept = value;
    const constant = 2;
    int static counter = 1;
    yc_yield(kept);
    return kept + constant + counter;
}

YC_GENERATOR(int) static int no_result() {
    yc_yield(9);
}

YC_GENERATOR(int) static void calls() <%
    int digraphs<:2:> = <% 1, 2 %>;
    note((int)old_style(0x141, 1.5, "\1\2", 1));
    note(implicit_result(digraphs<:1:>));
    no_result();
%>
// clang-format on

int main(void) {
    GENERATE(calls, "65 2 3 2 5 9");
    return finish();
}
