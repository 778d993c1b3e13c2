#include <yieldc.h>

YC_COROUTINE YC_STACKLESS void task(int count) {
    // error: variable.length|VLA
    int cells[count];
    yc_yield();
    cells[0] = 0;
}
