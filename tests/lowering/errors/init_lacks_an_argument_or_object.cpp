#include <yieldc.h>

struct Counter {
    YC_GENERATOR(int) void count(int from, int to = 3) { yc_yield(from + to); }
};

void drive(Counter &counter) {
    yc_frame(Counter::count) frame;
    // error: too few arguments for 'count'
    yc_init(Counter::count, &frame, &counter);
    // error: address of its object
    yc_init(Counter::count, &frame, 1, 2);
}
