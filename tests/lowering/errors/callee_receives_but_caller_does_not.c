#include <yieldc.h>

YC_RECEIVER(int) void reader(void);

YC_COROUTINE void task(void) {
    // error: YC_RECEIVER
    reader();
}
