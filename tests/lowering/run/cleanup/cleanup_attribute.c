// skip: tcc
#include "check.h"

#define SCOPED __attribute__((cleanup(release)))

static const int *last_released;

static void release(const int *value) {
    last_released = value;
    note(-*value);
}

static void release_array(char (*text)[3]) {
    mark(*text);
}

YC_GENERATOR(int) static int echo(int value) {
    yc_yield(value);
    return value;
}

YC_GENERATOR(int) static void never_at_a_suspension(void) {
    __attribute__((cleanup(release))) int first = 1, second = 2;
    yc_defer(mark("defer"););
    int plain = 9, third __attribute__((unused, cleanup(release))) = 3;
    yc_yield(plain);
    {
        SCOPED const int constant = echo(4);
        char text[3] __attribute__((__cleanup__(release_array))) = "ab";
        first = 10;
        yc_yield(text[0] - 'a' + constant + second);
    }
    {
        SCOPED int between_suspensions = 5;
        note(between_suspensions);
    }
    yc_yield(first);
}

YC_GENERATOR(int) static int loops_and_returns(void) {
    for (SCOPED int i = 1; i < 9; i++) {
        SCOPED int inner = 10 * i;
        if (echo(inner) == 10)
            continue;
        break;
    }
    SCOPED int returned = 7;
    yc_yield(0);
    return returned++;
}

YC_GENERATOR(int) static void gets_the_same_address(void) {
    const int *address;
    note(loops_and_returns());
    {
        SCOPED int local = 1;
        address = &local;
        yc_yield(0);
    }
    expect(last_released == address, 1);
}

int main(void) {
    GENERATE(never_at_a_suspension, "9 4 6 ab -4 5 -5 10 -3 defer -2 -10");
    GENERATE(gets_the_same_address, "10 -10 20 -20 -2 0 -8 7 0 -1");
    CANCEL(never_at_a_suspension, 2, "| -3 defer -2 -1");
    CANCEL(never_at_a_suspension, 3, "| ab -4 -3 defer -2 -10");
    CANCEL(gets_the_same_address, 2, "-10 | -20 -2");
    return finish();
}
