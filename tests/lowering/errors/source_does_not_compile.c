#include <yieldc.h>

YC_COROUTINE void task(void) {
    // error: undeclared
    missing = 1;
}
