// skip: stackful
#include "check.hpp"

struct Point {
    int x, y;
};

YC_GENERATOR(int) static void down(int from) {
    if (from == 0)
        return;
    down(from - 1);
    yc_yield(from);
}

template <class T> YC_GENERATOR(T) static void walk(Point at) {
    for (T i = 0; i < 2; i++)
        yc_yield(at.x += at.y);
    down(3);
}

int main() {
    yc_frame(walk<int>) first(Point{1, 10}), second, third;
    step(first);
    expect(yc_clone(walk<int>, &second, &first), true);
    expect_text(trace_of(first), "11 21 1 2 3");
    step(second);
    step(second);
    expect(yc_clone(walk<int>, &third, &second), true);
    expect_text(trace_of(second), "21 1 2 3");
    expect_text(trace_of(third), "2 3");
    return finish();
}
