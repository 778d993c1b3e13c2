// yieldc reads the input before any frame has a size, so it must not write such a length down.
// flags: -std=gnu11
// skip: tcc
#include "check.h"

YC_GENERATOR(int) static void measured(long first, long second) {
    yc_yield(0);
    yc_yield((int)(first + second));
}

enum { BYTES = sizeof(yc_frame(measured)) };
typedef char room[BYTES];

YC_GENERATOR(int) static void as_written(void) {
    _Static_assert(BYTES < 1000, "the real compiler checks this too");
    char bytes[BYTES] = {1};
    size_t sizes[] = {BYTES, sizeof bytes};
    room *literal = &(room){2};
    yc_yield(0);
    yc_yield(sizes[0] > 2 * sizeof(long) && sizes[1] == BYTES && bytes[0] + (*literal)[0] == 3);
}

// engine: by_a_designator stackful
// warning: depends on the size of a frame
YC_GENERATOR(int) static void by_a_designator(void) {
    char bytes[] = {[BYTES] = 7};
    yc_yield(0);
    yc_yield(sizeof bytes == BYTES + 1 && bytes[opaque(BYTES)] == 7);
}

// engine: deduced stackful
// warning: depends on the size of a frame
YC_GENERATOR(int) static void deduced(void) {
    static char rows[2][BYTES];
    __auto_type row = &rows[0];
    yc_yield(0);
    yc_yield(row[1] == rows[1]);
}

// engine: in_a_literal stackful
// warning: depends on the size of a frame
YC_GENERATOR(int) static void in_a_literal(void) {
    char *bytes = (char[BYTES]){[BYTES - 1] = 7};
    yc_yield(0);
    yc_yield(bytes[opaque(BYTES - 1)]);
}

static int *kept;

static void keep_if_large(int *address) {
    __builtin_choose_expr(BYTES > 8, kept = address, 0);
}

YC_GENERATOR(int) static void calls_a_helper_that_chooses(void) {
    int value = opaque(7);
    keep_if_large(&value);
    yc_yield(0);
    yc_yield(*kept);
}

int main(void) {
    GENERATE(as_written, "0 1");
    GENERATE(by_a_designator, "0 1");
    GENERATE(deduced, "0 1");
    GENERATE(in_a_literal, "0 7");
    GENERATE(calls_a_helper_that_chooses, "0 7");
    return finish();
}
