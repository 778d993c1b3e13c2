// flags: -std=c++11
#include <yieldc.h>

// error: needs C\+\+14
YC_COROUTINE void task() {
    yc_yield();
}
