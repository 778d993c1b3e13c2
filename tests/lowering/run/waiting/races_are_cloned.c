// skip: stackful
#include "check.h"

YC_GENERATOR(int) static int numbers(int from, int count) {
    while (count-- > 0)
        yc_yield(from++);
    return from;
}

YC_GENERATOR(int) static void both(void) {
    int end = 0;
    yc_race(numbers(10, 9), end = numbers(20, 2));
    yc_yield(end);
}

int main(void) {
    yc_frame(both) frames[2];
    int value = 0;
    yc_init(both, &frames[0]);
    record(yc_next(both, &frames[0], &value), &value);
    expect(yc_clone(both, &frames[1], &frames[0]), 1);
    for (int i = 0; i < 2; i++)
        while (record(yc_next(both, &frames[i], &value), &value)) {
        }
    expect_text(take_trace(), "10 20 11 21 12 22 20 11 21 12 22");
    return finish();
}
