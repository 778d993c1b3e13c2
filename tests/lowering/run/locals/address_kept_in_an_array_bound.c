// skip: tcc
#include "check.h"

static int *kept;

static void keep(int *address) {
    note((int)sizeof(char[(kept = address, opaque(1))]));
}

YC_GENERATOR(int) static void lends(void) {
    int value = 2;
    keep(&value);
    yc_yield(0);
    ++*kept;
    yc_yield(value);
}

int main(void) {
    GENERATE(lends, "1 0 3");
    return finish();
}
