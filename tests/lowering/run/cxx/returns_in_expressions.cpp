// A `return` in a statement expression leaves the coroutine, even where yieldc would use a lambda.
// flags: -std=gnu++14
#include "check.hpp"

#define TRY(value) ({ if ((value) < 0) return; value; })

// engine: converts any
// may-warn: returns from a statement expression
template <class T> YC_GENERATOR(int) static void converts(int value) {
    T kept = TRY(value);
    yc_yield(0);
    note(kept);
}

// engine: waits stackful
YC_STACKFUL YC_GENERATOR(int) static void waits(int value) {
    yc_wait_until(TRY(value));
    yc_yield(value);
}

YC_GENERATOR(int) static void both() {
    for (int value = -1; value < 2; value += 2) {
        converts<long>(value);
        waits(value);
    }
}

int main() {
    GENERATE(both, "0 1 1");
    return finish();
}
