#include "check.h"

/* However many exits there are, the statements exist once as far as the program can tell. */
YC_GENERATOR(int) static void static_inside(int way) {
    yc_defer(static int runs; if (opaque(1)) goto skip; mark("unreachable"); skip: note(++runs););
    if (way == 0)
        return;
    yc_yield(0);
}

YC_GENERATOR(int) static void statics(void) {
    static_inside(0);
    static_inside(1);
}

int main(void) {
    GENERATE(statics, "1 0 2");
    CANCEL(statics, 1, "3 | 4");
    return finish();
}
