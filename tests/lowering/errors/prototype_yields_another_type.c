#include <yieldc.h>

YC_GENERATOR(int) void task(void);

// error: YC_GENERATOR|annotation
YC_GENERATOR(long) void task(void) {
    yc_yield(1);
}
