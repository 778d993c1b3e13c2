#include <yieldc.hpp>

YC_GENERATOR(long) void longs();
yc::generator<long> lazy_longs();

YC_COROUTINE void plain(int value) {
    // error: yields no values; annotate it with YC_GENERATOR
    yc_yield(value);
    // error: receives no values; annotate it with YC_RECEIVER
    yc_receive(&value);
}

yc::generator<int> ints() {
    // error: only to a yc::generator of its own element type
    lazy_longs();
    // error: 'longs' yields or receives another type than 'ints'
    longs();
    return {};
}
