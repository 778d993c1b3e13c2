// flags: -std=gnu2x -Wno-assume -Wno-unevaluated-expression -Wno-c23-extensions
// skip: tcc gcc
#include "check.h"

typedef int pair __attribute__((ext_vector_type(2)));

YC_GENERATOR(int) static int echo(int value) {
    yc_yield(value);
    return value;
}

YC_GENERATOR(int) static void assumes(void) {
    int count = opaque(3);
    __builtin_assume(echo(9) > 0); // never runs
    yc_yield(count);
    __builtin_assume(count == 3);
}

// On vectors, these evaluate every operand.
YC_GENERATOR(int) static void selects_by_lane(void) {
    pair mask = {0, -1};
    pair both = mask && (pair){1, echo(2)};
    pair chosen = mask ? (pair){3, echo(4)} : (pair){echo(5), 6};
    yc_yield(both.x + both.y);
    yc_yield(chosen.x + chosen.y);
}

static void count_line(int *lines, const char *format, ...) {
    for (; *format != '\0'; format++)
        *lines += *format == '\n';
}

YC_GENERATOR(int) static void dumps(void) {
    struct {
        int x, y;
    } point = {1, 2};
    int lines = 0;
    yc_yield(0);
    __builtin_dump_struct(&point, count_line, &lines);
    yc_yield(lines);
}

// engine: embeds stackful
// warning: #embed
YC_GENERATOR(int) static void embeds(void) {
    const char bytes[] = {
#embed __FILE__ limit(4)
        , 1};
    yc_yield(1);
    yc_yield(sizeof bytes);
    yc_yield(bytes[3] == 'f' && bytes[4] == 1);
}

// engine: copies_an_array stackful
// warning: from a compound literal
YC_GENERATOR(int) static void copies_an_array(void) {
    int row[2] = (int[2]){1, 2};
    yc_yield(0);
    yc_yield(row[opaque(1)]);
}

int main(void) {
    GENERATE(assumes, "3");
    GENERATE(selects_by_lane, "2 4 5 -1 9");
    GENERATE(dumps, "0 4");
    GENERATE(embeds, "1 5 1");
    GENERATE(copies_an_array, "0 2");
    return finish();
}
