// flags: -std=c++14
#include <yieldc.h>

YC_COROUTINE int column() {
    yc_yield();
    return 1;
}

YC_COROUTINE int cell(int row) {
    int cells[2][2] = {{1, 2}, {3, 4}};
    return cells[row][column()];
}

void copy(yc_frame(cell) *to, yc_frame(cell) *from) {
    // error: can't be cloned safely.*'cells'
    yc_clone(cell, to, from);
}
