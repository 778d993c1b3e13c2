// Operators that are coroutines, where the text has no call to rewrite.
#include "check.hpp"

struct Row {
    int value;
};

struct Remote {
    Row row;

    // engine: Remote::operator-> stackful
    YC_GENERATOR(int) YC_STACKFUL Row *operator->() {
        yc_yield(1);
        return &row;
    }
};

// engine: reads stackful
// warning: calls 'Remote::operator->' without naming it
template <class Pointer> YC_GENERATOR(int) static void reads(Pointer pointer) {
    yc_yield(pointer->value);
}

YC_GENERATOR(int) static void all() {
    reads(Remote{{2}});
}

int main() {
    GENERATE(all, "1 2");
    return finish();
}
