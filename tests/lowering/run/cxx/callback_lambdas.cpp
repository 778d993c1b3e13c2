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

int main() {
    GENERATE(in_place, "+a 1 2 -a");
    CANCEL_EACH(in_place, "-a, -a");
    expect_text(elements_of(only_there()), "10 20");
    return finish();
}
