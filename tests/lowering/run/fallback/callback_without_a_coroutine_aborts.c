// engine: callback any
// aborts: callback_without_a_coroutine_aborts\.c:[0-9]+
#include "check.h"

// may-warn: pointer|address|callback
YC_COROUTINE static void callback(void) {
    yc_yield();
}

// warning: pointer|address|callback
int main(void) {
    void (*volatile pointer)(void) = callback;
    pointer();
    return 0;
}
