/* Two user-level threads, taken in turn. */
#include <stdbool.h>
#include <stdio.h>
#include <yieldc.h>

YC_COROUTINE static void first(void) {
    for (;;) {
        puts("first");
        yc_yield();
    }
}

YC_COROUTINE static void second(void) {
    bool flag = true;
    for (;;) {
        if (flag) {
            puts("second (1)");
            yc_yield();
        }
        puts("second (2)");
        flag = !flag;
        yc_yield();
    }
}

int main(void) {
    yc_frame(first) one;
    yc_frame(second) two;
    yc_init(first, &one);
    yc_init(second, &two);
    for (int turn = 0; turn < 6; turn++) {
        yc_resume(first, &one);
        yc_resume(second, &two);
    }
    yc_destroy(first, &one);
    yc_destroy(second, &two);
    return 0;
}
