// options: --infer
// skip: tcc
// engine: first stackful
// aborts: while no stackful coroutine was running
#include "check.h"

// To move to a stack, it would have to be entered again, and so would evaluate its bound twice.
YC_COROUTINE YC_STACKFUL static int first(int size, const int items[note(size)]) {
    return items[0];
}

int main(void) {
    const int items[1] = {0};
    return first(1, items);
}
