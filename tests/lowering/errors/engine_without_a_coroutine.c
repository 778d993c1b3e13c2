#include <yieldc.h>

// error: YC_COROUTINE
YC_STACKFUL void task(void) {}
