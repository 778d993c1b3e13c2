#include <yieldc.h>

YC_COROUTINE void task(void) {
    int value;
    // error: YC_RECEIVER
    yc_receive(&value);
}
