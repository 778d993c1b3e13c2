// options: --infer
// flags: -std=c11 -fno-strict-aliasing
#include "check.h"

typedef int (*method)(int);

struct methods {
    method open, read;
};

static int pauses(int value) {
    yc_yield();
    return value;
}

static void inherit(struct methods *child, struct methods *parent) {
    for (size_t i = 0; i < sizeof *child / sizeof(method); i++)
        ((method *)child)[i] = ((method *)parent)[i];
}

YC_GENERATOR(int) static void top(void) {
    struct methods parent = {NULL, pauses}, child;
    inherit(&child, &parent);
    yc_yield(((method *)&child)[1](4));
}

int main(void) {
    GENERATE(top, "4");
    return finish();
}
