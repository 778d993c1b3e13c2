#include "check.h"

YC_GENERATOR(int) static int echo(int value) {
    yc_yield(value);
    return value;
}

#define STEP 1

YC_GENERATOR(int) static void redefined_midway(void) {
    yc_defer(note(STEP););
    for (int i = 0; i < 4; i += echo(STEP)) {
#undef STEP
#define STEP 2
        i += STEP;
    }
#define SIZE 3
    int cells[SIZE] = {[SIZE - 1] = 7};
#undef SIZE
#define SIZE 1
    yc_yield(sizeof cells / sizeof *cells);
    if (opaque(1)) {
        note(cells[2] + SIZE);
        return;
    }
#undef SIZE
}

YC_GENERATOR(int) static void branches(void) {
#if 0
    this is never compiled, and is not even C
#elif defined(NOT_DEFINED)
    yc_yield(-1);
#else
    int chosen = echo(1);
#endif
    note(echo(2) +
#ifdef NOT_DEFINED
         echo(-2)
#else
         chosen
#endif
    );
#ifndef NOT_DEFINED
    if (echo(3)) {
#else
    if (echo(-3)) {
#endif
        yc_yield(4);
    }
}

#ifdef NOT_DEFINED
YC_GENERATOR(int) static void two_heads(long unused) {
#else
YC_GENERATOR(int) static void two_heads(void) {
#endif
    yc_yield(5);
}

YC_GENERATOR(int) static void includes_statements(void) {
    int sum = 0;
#define ENTRY(value) sum += value;
#include "entries.def"
#undef ENTRY
    yc_yield(sum);
}

YC_GENERATOR(int) static void packs_a_local_type(void) {
#pragma pack(push, 1)
    struct packed {
        char tag;
        int value;
    } packed = {1, 2};
#pragma pack(pop)
    yc_yield(sizeof packed - sizeof(int));
    yc_yield(packed.value);
}

int main(void) {
    GENERATE(redefined_midway, "1 1 3 8 1");
    GENERATE(branches, "1 2 3 3 4");
    GENERATE(two_heads, "5");
    GENERATE(includes_statements, "6");
    GENERATE(packs_a_local_type, "1 2");
    CANCEL(redefined_midway, 1, "| 1");
    return finish();
}
