#include <yieldc.hpp>

struct Widget {
    // error: constructor.*can't be a coroutine
    YC_COROUTINE Widget() { yc_yield(); }
    // error: destructor.*can't be a coroutine
    YC_COROUTINE ~Widget() { yc_yield(); }
    // error: conversion.*can't be a coroutine
    YC_COROUTINE operator int() {
        yc_yield();
        return 1;
    }
};

// error: constexpr function can't be a coroutine
YC_COROUTINE constexpr int constant(int value) {
    if (value < 0)
        yc_yield();
    return value;
}

// error: pure function can't be a coroutine
YC_COROUTINE __attribute__((pure)) int pure() {
    yc_yield();
    return 1;
}

// error: variadic function that returns a generator
yc::generator<int> variadic(int first, ...) {
    yc_yield(first);
    return {};
}

// error: main can't be a coroutine
YC_COROUTINE int main() {
    yc_yield();
}
