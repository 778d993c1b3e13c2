#include <yieldc.h>

struct point {
    int x;
};

YC_GENERATOR(int) void task(void) {
    struct point point = {1};
    // error: struct point
    yc_yield(point);
}
