#include <yieldc.h>

YC_COROUTINE void other(void) {}

YC_COROUTINE YC_STACKLESS void task(char **out) {
    // error: size of a frame
    *out = (char[sizeof(yc_frame(other))]){0};
    yc_yield();
}
