// A lowered body keeps its function's name.
#include "check.hpp"

#include <yieldc.hpp>

#define MARK_NAME() mark(__func__)

struct Range {
    yc::generator<int> operator+(int value) const {
        yc_yield(value);
        mark(__func__);
        MARK_NAME();
        return {};
    }
};

YC_GENERATOR(int) static void asks() {
    const char *before = __builtin_FUNCTION();
    yc_yield(1);
    mark(before);
    mark([] { return __func__; }());
}

int main() {
    expect_text(elements_of(Range() + 2), "2 operator+ operator+");
    GENERATE(asks, "1 asks operator()");
    return finish();
}
