#include "check.h"

static void (*then)(int);

static void last(int left) {
    note(-left);
}

YC_GENERATOR(int) static void count_down(int left) {
    yc_yield(left);
    if (left == 2)
        then = last;
    then(left - 1);
}

YC_GENERATOR(int) static void top(void) {
    count_down(4);
}

int main(void) {
    then = count_down;
    GENERATE(top, "4 3 2 -1");
    return finish();
}
