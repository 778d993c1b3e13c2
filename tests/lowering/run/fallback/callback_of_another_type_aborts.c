// engine: callback any
// engine: yields_int stackful
// aborts: callback_of_another_type_aborts\.c:[0-9]+
#include "check.h"

// may-warn: pointer|address|callback
YC_GENERATOR(double) static void callback(void) {
    yc_yield(0.5);
}

// may-warn: pointer|address|callback
static void (*volatile pointer)(void) = callback;

YC_GENERATOR(int) YC_STACKFUL static void yields_int(void) {
    pointer();
}

int main(void) {
    RUN(yields_int);
    return 0;
}
