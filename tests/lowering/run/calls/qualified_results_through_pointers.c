#include "check.h"

#pragma GCC diagnostic ignored "-Wignored-qualifiers"

YC_GENERATOR(int) static const int number(int value);
YC_COROUTINE static char *const text(void);

static const int (*const get_number)(int) = number;
static char *const (*const get_text)(void) = text;

YC_GENERATOR(int) static const int number(int value) {
    yc_yield(value);
    return value + 1;
}

YC_COROUTINE static char *const text(void) {
    static char letters[] = "text";
    yc_yield();
    return letters;
}

YC_GENERATOR(int) static void calls(void) {
    yc_yield(get_number(1));
    mark(get_text());
}

int main(void) {
    GENERATE(calls, "1 2 text");
    return finish();
}
