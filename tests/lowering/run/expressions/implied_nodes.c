// Suspensions inside each construct that Clang stores in another shape than it was written in.
// flags: -std=gnu11 -Wno-override-init -Wno-missing-field-initializers -Wno-missing-braces
// skip: tcc
#include "check.h"

struct point {
    int x, y;
};

struct shape {
    struct point corner;
    union {
        int sides;
        struct {
            int radius[2];
        };
    };
    char name[4];
};

union either {
    int whole;
    float real;
};

typedef int lanes __attribute__((vector_size(16)));

YC_GENERATOR(int) static int echo(int value) {
    yc_yield(value);
    return value;
}

static struct shape circle(int radius) {
    return (struct shape){.radius = {radius, 2 * radius}};
}

YC_GENERATOR(int) static void initialisers(void) {
    struct shape elided = {echo(1), 2, echo(3)};
    struct shape updated = {.corner = {4, 5}, .corner.x = echo(6), .radius[1] = 7, .name = "ab"};
    int range[4] = {[1 ... 3] = echo(8)};
    int scalar = {echo(9)};
    yc_yield(elided.corner.y + elided.sides + elided.name[0]);
    yc_yield(updated.corner.x + updated.corner.y + updated.radius[1] + updated.name[2]);
    yc_yield(range[0] + range[1] + range[3] + scalar);
}

YC_GENERATOR(int) static void conversions(void) {
    _Atomic long shared = echo(1);
    _Complex double plane = echo(2);
    lanes all = (lanes){1, 2, 3, 4} + echo(3);
    union either either = (union either)echo(4);
    shared += echo(5);
    yc_yield((int)shared + (int)__real__ plane + all[3] + either.whole);
    yc_yield(circle(3).radius[echo(1)]);
    yc_yield(echo(0) ?: echo(2));
}

YC_GENERATOR(int) static void rewritten_builtins(void) {
    int cell = 1, expected = 3;
    __sync_fetch_and_add(&cell, echo(2));
    // Clang stores the operands of this one in another order.
    yc_yield(__atomic_compare_exchange_n(&cell + echo(0), &expected + (echo(4) - 4), echo(5), 0,
                                         __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST));
    yc_yield(cell);
    lanes row = {1, 2, 3, 4};
    row = __builtin_shufflevector(row + echo(10), row, 3, 2, 5, 4);
    yc_yield(row[0] + row[3]);
    yc_yield((int)__builtin_offsetof(struct point, y) + (int)__builtin_expect(echo(1), 1));
}

int main(void) {
    GENERATE(initialisers, "1 3 6 8 9 5 18 25");
    GENERATE(conversions, "1 2 3 4 5 19 1 6 0 2 2");
    GENERATE(rewritten_builtins, "2 0 4 5 1 5 10 15 1 5");
    return finish();
}
