// The order is the compiler's where the stackful engine leaves an expression as it is.
// skip: stackful
#include "check.h"

YC_GENERATOR(int) static int echo(int value) {
    yc_yield(value);
    return value;
}

static int sum(int a, int b, int c) {
    return a + b + c;
}

YC_GENERATOR(int) static void operands(void) {
    int cells[4] = {0, 0, 0, 0};
    expect(sum(echo(1), echo(2), echo(3)), 6);
    expect(note(5) + echo(4), 9);
    expect(echo(6) * (echo(7) - echo(8)), -6);
    cells[echo(1)] += echo(9);
    expect(cells[1], 9);
}

int main(void) {
    GENERATE(operands, "1 2 3 4 5 6 7 8 1 9");
    return finish();
}
