#include <yieldc.h>

// error: main
YC_COROUTINE int main(void) {
    yc_yield();
}
