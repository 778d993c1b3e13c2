// Clang wraps each argument for a transparent union in a compound literal that nobody wrote.
// flags: -std=gnu11
// skip: tcc
#include "check.h"

typedef union {
    int *narrow;
    long *wide;
} number __attribute__((transparent_union));

static int *kept;

static int peek(number pointer) {
    kept = pointer.narrow;
    return kept != NULL ? *kept : -1;
}

YC_GENERATOR(int) static int *pass(int *pointer) {
    yc_yield(0);
    return pointer;
}

YC_GENERATOR(int) static void yields_through(number pointer) {
    yc_yield(1);
    yc_yield(*pointer.narrow);
}

YC_GENERATOR(int) static void computed_arguments(void) {
    int row[] = {10, 20, 30};
    int *first = row;
    for (int i = 0; i < 3 && peek(first + i) > 0; i++)
        yc_yield(peek(first + i));
    yc_yield(peek(NULL) + peek(0));
    yc_yield(peek((number){&row[1]}));
}

YC_GENERATOR(int) static void suspending_arguments(void) {
    int row[] = {10, 20, 30};
    yc_yield(peek(pass(row) + 2));
    yc_yield(peek(opaque(0) ? pass(row) : NULL));
    yields_through(row + 1);
    yields_through((int[]){40, 50} + 1);
}

YC_GENERATOR(int) static void address_is_kept(void) {
    int value = opaque(7);
    peek(&value);
    yc_yield(1);
    yc_yield(*kept);
}

int main(void) {
    GENERATE(computed_arguments, "10 20 30 -2 20");
    GENERATE(suspending_arguments, "0 30 -1 1 20 1 50");
    GENERATE(address_is_kept, "1 7");
    return finish();
}
