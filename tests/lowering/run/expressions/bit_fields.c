#include "check.h"

struct flags {
    unsigned small : 3;
    signed int negative : 4;
    _Bool flag : 1;
    unsigned full : 32;
};

YC_COROUTINE static int later(int value) {
    yc_yield();
    return value;
}

/* A narrow unsigned field promotes to int, where a temporary of its declared type would not. */
YC_COROUTINE static void promotion(void) {
    struct flags all[2] = {{1, -2, 1, 1}, {2, -3, 0, 2}};
    expect(all[later(0)].small - later(2) < 0, 1);
    expect(all[0].small - later(2), -1);
    expect((all[later(0)].small - later(5)) / 2, -2);
    expect(all[later(0)].full - later(2), 0xFFFFFFFFU);
    expect((all[later(1)].small = later(9)) - later(2), -1);
    expect((later(1) ? all[later(0)].small : all[1].small) - later(2), -1);
    expect(all[later(1)].negative * later(2), -6);
}

YC_COROUTINE static void assignment(void) {
    struct flags all[2] = {{1, -2, 1, 1}, {2, -3, 0, 2}}, *pointer = all, alone = {7, 7, 0, 0};
    expect(all[later(0)].small += later(9), 2);
    expect((pointer + later(1))->negative -= later(2), -5);
    expect((all[later(1)].flag = later(2)) + later(0), 1);
    expect(all[later(1)].small++ + later(0), 2);
    alone.small += later(1);
    yc_yield();
    alone.negative--;
    yc_yield();
    expect(alone.small * 100 + alone.negative * 10 + all[1].small, 63);
}

int main(void) {
    RUN(promotion);
    RUN(assignment);
    return finish();
}
