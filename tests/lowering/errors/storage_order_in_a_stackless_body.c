#include <yieldc.h>

// error: scalar storage order
YC_COROUTINE YC_STACKLESS void reads_a_header(void) {
#pragma scalar_storage_order default
    yc_yield();
}
