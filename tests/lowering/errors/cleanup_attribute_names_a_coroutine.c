#include <yieldc.h>

YC_COROUTINE void release(int *handle);

YC_COROUTINE void task(void) {
    // error: cleanup.*coroutine
    int handle __attribute__((cleanup(release))) = 0;
}
