// A discarded call may give an object in one instantiation, and nothing in another.
// flags: -std=c++17 -pedantic
#include "check.hpp"

template <class Work> YC_GENERATOR(int) void then_yield(Work work) {
    work(), yc_yield(1);
}

YC_GENERATOR(int) static void both() {
    then_yield([] { return Pinned('a'); });
    then_yield([] { mark("nothing"); });
}

int main() {
    GENERATE(both, "+a 1 -a nothing 1");
    return finish();
}
