// engine: across_a_suspension stackful
// engine: pointer_to_one stackful
// engine: from_alloca stackful
// skip: tcc
/* tcc gets arithmetic on a pointer to a variable-length array wrong. */
#include "check.h"

#include <alloca.h>

// warning: variable.length|VLA
YC_GENERATOR(int) static int across_a_suspension(int count) {
    int squares[count];
    yc_defer(note(squares[count - 1]););
    for (int i = 0; i < count; i++)
        squares[i] = i * i;
    for (int i = 0; i < count; i++)
        yc_yield(squares[i]);
    return (int)(sizeof squares / sizeof *squares);
}

// warning: variabl|VLA
YC_GENERATOR(int) static void pointer_to_one(int columns) {
    static int cells[6] = {1, 2, 3, 4, 5, 6};
    int(*rows)[columns] = (int(*)[columns])cells;
    columns = 1;
    yc_yield(rows[1][0]);
    yc_yield(rows[1][2]);
}

// warning: alloca
YC_GENERATOR(int) static void from_alloca(int count) {
    int *cells = alloca(count * sizeof *cells);
    cells[count - 1] = 8;
    yc_yield(0);
    yc_yield(cells[count - 1]);
}

YC_GENERATOR(int) static void between_suspensions(int count) {
    int last;
    yc_yield(count);
    {
        int cells[count];
        cells[count - 1] = 7;
        last = *(int *)escape(&cells[count - 1]);
    }
    yc_yield(last);
}

YC_GENERATOR(int) static void stackless_caller(void) {
    yc_defer(mark("caller"););
    note(across_a_suspension(3));
    pointer_to_one(3);
    from_alloca(100);
    between_suspensions(2);
}

int main(void) {
    GENERATE(stackless_caller, "0 1 4 4 3 4 6 0 8 2 7 caller");
    CANCEL(stackless_caller, 2, "| 4 caller");
    return finish();
}
