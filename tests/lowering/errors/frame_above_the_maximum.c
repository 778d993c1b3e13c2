// options: --max-frame=100
#include <yieldc.h>

void fill(char *buffer);

// error: 100
YC_COROUTINE void task(void) {
    char buffer[200];
    fill(buffer);
    yc_yield();
    fill(buffer);
}
