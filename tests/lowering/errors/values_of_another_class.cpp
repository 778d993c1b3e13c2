#include <yieldc.h>

struct Point {
    int x, y;
};

YC_GENERATOR(int)
YC_RECEIVER(int) void task(Point point) {
    // error: Point
    yc_yield(point);
}
