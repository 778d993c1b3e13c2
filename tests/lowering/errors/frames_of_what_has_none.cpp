#include <yieldc.hpp>

void ordinary() {}

yc::generator<int> lazy() {
    yc_yield(1);
    return {};
}

void drive() {
    // error: 'ordinary' is not a coroutine
    yc_frame(ordinary) first;
    // error: 'lazy' returns a generator; call it
    yc_frame(lazy) second;
}
