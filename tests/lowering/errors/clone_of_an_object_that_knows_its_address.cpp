#include <yieldc.h>

struct Cursor {
    int cells[2] = {};
    int *at;
    Cursor() { rewind(); }
    void rewind() { at = cells; }
};

struct Point {
    int x, y = x + 1;
    explicit Point(int first) : x(first) { grow(); }
    void grow() { x *= 2; }
};

YC_GENERATOR(int) void points_at_itself() {
    Cursor cursor;
    yc_yield(0);
    yc_yield(*cursor.at);
}

YC_GENERATOR(int) void only_computes() {
    Point point(1);
    yc_yield(0);
    yc_yield(point.y);
}

void copy(yc_frame(points_at_itself) *to, yc_frame(points_at_itself) *from) {
    // error: 'cursor', whose constructor may keep its address
    yc_clone(points_at_itself, to, from);
}

void copy(yc_frame(only_computes) *to, yc_frame(only_computes) *from) {
    yc_clone(only_computes, to, from);
}
