#include "check.h"

#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

YC_GENERATOR(int) static int echo(int value) {
    yc_yield(value);
    return value;
}

#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define TWICE(statement) statement statement
#define IGNORE(x) 0
#define REVERSED(a, b) (b, a)
#define SAME(x) x

YC_GENERATOR(int) static void repeated_and_dropped(void) {
    int i = 0;
    note(MAX(echo(5), 3));
    note(MAX(MAX(1, echo(2)), 0));
    TWICE({ int local = i++; yc_yield(local); note(local); })
    note(IGNORE(echo(9)));
    note(REVERSED(echo(7), echo(6)));
    SAME(SAME(yc_yield)(SAME(8)));
}

#define SHOW(x) (mark(#x), (x))
#define QUOTE(x) #x
#define EXPANDED(x) QUOTE(x)
#define LIMIT 3

YC_GENERATOR(int) static void stringified(void) {
    int cells[2] = {1, 2};
    yc_yield(0);
    SHOW(echo(1));
    note(SHOW(cells[LIMIT - 2]));
    SHOW(yc_yield(LIMIT));
    note(SHOW(echo("\"\\"[1] == '\\')));
    mark(EXPANDED(cells[LIMIT]));
}

#define WHERE(x) (echo(x), __LINE__)
#define COUNTED(x) (echo(x), __COUNTER__)

YC_GENERATOR(int) static void keeps_its_place(void) {
    const char *const name = __func__;
    static const char *const also = __func__;
    const int line = WHERE(1);
    expect(line, __LINE__ - 1);
    expect_text(SAME((yc_yield(2), __func__)), "keeps_its_place");
    expect(name == __func__ && also == name, 1);
    expect(sizeof __func__, sizeof "keeps_its_place");
    expect(strstr(SAME((yc_yield(3), __FILE__)), "suspensions_in_arguments.c") != NULL, 1);
    const int before = __COUNTER__;
    const int during = COUNTED(4);
    expect(during - before, 1);
    expect(__COUNTER__ - before, 2);
}

YC_GENERATOR(int) static void from_the_c_library(void) {
    char text[8] = "";
    assert(echo(1));
    assert(echo(2) && text[0] == '\0');
    errno = echo(3);
    expect(errno, 3);
    expect(isdigit(echo('4')) != 0, 1);
    expect(tolower(echo('A')), 'a');
    snprintf(text, sizeof text, "%d", echo(5));
    expect(fflush((yc_yield(6), stdout)), 0);
    mark(text);
}

static int total = 100;

static int scaled(int value) {
    return value;
}

/* A macro is not expanded inside itself, so expanded text must not be expanded again. */
#define total (total + 1)
#define scaled(x) scaled(2 * (x))
#define NEGATE(x) -x
#define ADD_TOTAL(x) (echo(x) + total)

YC_GENERATOR(int) static void expanded_exactly_once(void) {
    int cells[1] = {5};
    note(ADD_TOTAL(1));
    note(scaled(echo(2)));
    note(-NEGATE(echo(3)));
    note(NEGATE(-cells[0]));
}

int main(void) {
    GENERATE(repeated_and_dropped, "5 5 5 2 2 2 2 2 0 0 1 1 0 6 7 7 8");
    GENERATE(stringified, "0 echo(1) 1 cells[LIMIT - 2] 2 yc_yield(LIMIT) 3 "
                          "echo(\"\\\"\\\\\"[1] == '\\\\') 1 1 cells[3]");
    GENERATE(keeps_its_place, "1 2 3 4");
    GENERATE(from_the_c_library, "1 2 3 52 65 5 6 5");
    GENERATE(expanded_exactly_once, "1 102 2 4 3 3 5");
    return finish();
}
