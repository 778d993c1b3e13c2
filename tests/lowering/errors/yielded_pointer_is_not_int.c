#include <yieldc.h>

YC_GENERATOR(int) void task(void) {
    // error: char
    yc_yield("text");
}
