#include <yieldc.hpp>

yc::generator<const char *> words();

yc::generator<int> numbers() {
    // error: takes a range
    yc_yield_from(1);
    const char *names[] = {"a"};
    // error: yields 'int', which can't be made from this range's
    yc_yield_from(names);
    // error: yields 'int', which can't be made from this range's
    yc_yield_from(words());
    return {};
}
