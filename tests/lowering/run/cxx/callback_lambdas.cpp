// flags: -std=c++14 -pedantic
// skip: stackful
// A lambda that suspends takes the coroutine which passes it on to a stack, without any annotation.
#include "check.hpp"

#include <yieldc.hpp>

template <class Visit> static void one_and_two(Visit visit) {
    visit(1);
    visit(2);
}

// engine: in_place private-stack
// engine: in_place::lambda private-stack
// warning: passes on a lambda that suspends
YC_GENERATOR(int) static void in_place() {
    Pinned outer('a');
    one_and_two([](int each) { yc_yield(each); });
}

// engine: only_there private-stack
// engine: only_there::lambda private-stack
// warning: passes on a lambda that suspends
static yc::generator<int> only_there() {
    one_and_two([](int each) { yc_yield(10 * each); });
    return {};
}

static yc::generator<int> twice(int value) {
    yc_yield(value);
    yc_yield(value);
    return {};
}

// engine: only_delegates private-stack
// engine: only_delegates::lambda private-stack
// warning: passes on a lambda that suspends
static yc::generator<int> only_delegates() {
    one_and_two([](auto each) { twice(each); });
    return {};
}

int main() {
    expect_text(elements_of(only_delegates()), "1 1 2 2");
    GENERATE(in_place, "+a 1 2 -a");
    CANCEL_EACH(in_place, "-a, -a");
    expect_text(elements_of(only_there()), "10 20");
    return finish();
}
