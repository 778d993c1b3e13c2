#include <yieldc.h>

struct Point {
    int x, y;
};

YC_GENERATOR(int) int task() {
    yc_yield(1);
    return 2;
}

void drive(Point point) {
    yc_frame(task) frame;
    // error: Point
    yc_next(task, &frame, &point);
    // error: receiv
    yc_send(task, &frame, 1);
    // error: Point
    yc_result(task, &frame, &point);
}
