#include <yieldc.h>

#define PAUSE() yc_yield()

void plain(void) {
    // error: YC_COROUTINE
    PAUSE();
}
