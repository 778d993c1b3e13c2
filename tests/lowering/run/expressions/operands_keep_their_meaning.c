#include "check.h"

#define SIZE_AND_VALUE(expression) (note((int)sizeof(expression)), note(expression))

YC_GENERATOR(int) static int given(int value) {
    yc_yield(value);
    return value;
}

YC_GENERATOR(int) static int *next(void) {
    static int counter;
    yc_yield(0);
    ++counter;
    return &counter;
}

YC_GENERATOR(int) static void logic_gives_an_int(void) {
    SIZE_AND_VALUE(given(7) && given(8));
}

YC_GENERATOR(int) static void elements_do_not_interleave(void) {
    const int values[] = {*next(), *next()};
    const struct {
        int first, second;
    } pair = {.first = *next(), .second = *next()};
    note(values[0] * 10 + values[1]);
    note(pair.first * 10 + pair.second);
}

YC_GENERATOR(int) static void a_literal_may_be_skipped(void) {
    int kept = opaque(42);
    yc_yield(0);
    { (void)(opaque(0) && escape(&(int){kept = 1})); }
    note(kept);
}

int main(void) {
    GENERATE(logic_gives_an_int, "4 7 8 1");
    GENERATE(elements_do_not_interleave, "0 0 0 0 12 34");
    GENERATE(a_literal_may_be_skipped, "0 42");
    return finish();
}
