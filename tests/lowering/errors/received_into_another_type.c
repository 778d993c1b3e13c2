#include <yieldc.h>

YC_RECEIVER(double) void task(void) {
    char value;
    // error: double
    yc_receive(&value);
}
