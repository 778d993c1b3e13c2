#include <yieldc.h>

class Counter {
    static int usual();

public:
    YC_GENERATOR(int) void count(int to = usual()) { yc_yield(to); }
};

YC_GENERATOR(int) void task(Counter &counter) {
    // error: pass it explicitly
    counter.count();
}
