// options: --optimize=size
#include "check.h"

YC_GENERATOR(int) static void show(int common, int own) {
    yc_yield((100 * common) + own);
}

YC_GENERATOR(int) static void echo(int value) {
    yc_yield(value);
}

YC_GENERATOR(int) static void changes_between_calls(int n) {
    show(n, n);
    n++;
    show(n, -n);
    show(n, 0);
}

YC_GENERATOR(int) static void changes_in_the_argument(int n) {
    echo(n++);
    echo(n++);
    echo(-n);
    echo(n);
}

YC_GENERATOR(int) static void top(void) {
    changes_between_calls(1);
    changes_in_the_argument(1);
}

int main(void) {
    GENERATE(top, "101 198 200 1 2 -3 3");
    return finish();
}
