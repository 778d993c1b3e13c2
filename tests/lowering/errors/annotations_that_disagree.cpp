#include <yieldc.h>

// error: asks for both engines
YC_COROUTINE YC_STACKLESS YC_STACKFUL void both() {}

// error: names an engine but is not a coroutine
YC_STACKFUL void ordinary() {}

// error: can't be yielded or received
YC_GENERATOR(int[2]) void arrays() {}

struct Counter {
    YC_GENERATOR(int) void count();
};

// error: yield or receive different types
YC_GENERATOR(long) void Counter::count() {}
