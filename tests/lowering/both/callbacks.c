// prints: top: 10 11 1 10 11 cleaned
#include "drive.h"

static void twice(void (*function)(int)) {
    function(0);
    function(1);
}

static int same(int n) {
    return n;
}

YC_GENERATOR(int) static void visit(int n) {
    yc_yield(10 + n);
}

YC_GENERATOR(int) static void leaf(int n) {
    yc_yield(same(n));
}

YC_GENERATOR(int) static void has_nothing_to_undo(void (*function)(int)) {
    twice(function);
}

YC_GENERATOR(int) static void has_a_cleanup(void (*function)(int)) {
    yc_defer(printf(" cleaned"));
    twice(function);
}

YC_GENERATOR(int) static void top(int n) {
    has_nothing_to_undo(visit);
    leaf(n);
    has_a_cleanup(visit);
}

int main(void) {
    DRIVE(top, 1);
    return 0;
}
