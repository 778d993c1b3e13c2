#include <yieldc.h>

YC_COROUTINE YC_STACKLESS void handles() {
    try {
        throw 1;
        // error: suspends inside a catch handler.*remove YC_STACKLESS
    } catch (int) {
        yc_yield();
    }
}

struct Base {
    // error: is virtual
    YC_COROUTINE YC_STACKLESS virtual void task() { yc_yield(); }
};
