// Only GCC accepts this input, so Clang's error in the output is no reason to fall back.
// skip: clang stackful
#include "check.hpp"

#ifndef __clang__
#pragma GCC diagnostic ignored "-Wnarrowing"
#endif

YC_GENERATOR(int) static void narrows() {
    int wide = 3;
    const char row[] = {wide};
    yc_yield(1);
    yc_yield(row[0]);
}

int main() {
    GENERATE(narrows, "1 3");
    return finish();
}
