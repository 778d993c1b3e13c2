#include "check.h"
#include "embedded.yc.h"

YC_COROUTINE double half(int steps);

YC_COROUTINE static void each_kind(void) {
    int index = -1, depth = -1;
    double number = 0;
    yc_all(index = shorter(5, 1), depth = depth_of(1), number = half(3));
    expect(index, 1);
    expect(depth, 1);
    expect(number == 1.5, 1);
}

int main(void) {
    RUN(each_kind);
    expect_text(take_trace(), "0 4 10 11 half");
    CANCEL(each_kind, 1, "| half 11 1 5");
    CANCEL(each_kind, 2, "0 4 | half 10 11");
    return finish();
}
