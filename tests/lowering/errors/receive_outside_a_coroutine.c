#include <yieldc.h>

void plain(void) {
    int value;
    // error: YC_RECEIVER|YC_COROUTINE
    yc_receive(&value);
}
