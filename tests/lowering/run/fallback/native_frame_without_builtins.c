// Whatever reads the native frame or returns twice runs on a stack, even if Clang knows no builtins.
// flags: -std=gnu11 -fno-builtin
// skip: tcc stackful
#include "check.h"

#include <ucontext.h>

// engine: keeps_its_caller shared-stack
// warning: __builtin_return_address
YC_GENERATOR(int) static void keeps_its_caller(void) {
    void *before = __builtin_return_address(0);
    yc_yield(1);
    yc_yield(before == __builtin_return_address(0));
}

// engine: finds_its_frame private-stack
// warning: __builtin_dwarf_cfa
YC_GENERATOR(int) static void finds_its_frame(void) {
    void *before = __builtin_dwarf_cfa();
    yc_yield(1);
    yc_yield(before == __builtin_dwarf_cfa());
}

static ucontext_t saved;

// engine: saves_a_context stackful
// warning: getcontext
YC_GENERATOR(int) static void saves_a_context(void) {
    yc_yield(getcontext(&saved));
}

static int savectx(int value) {
    return value + 1;
}

YC_GENERATOR(int) static void has_a_namesake(void) {
    yc_yield(savectx(1));
}

int main(void) {
    GENERATE(keeps_its_caller, "1 1");
    GENERATE(finds_its_frame, "1 1");
    GENERATE(saves_a_context, "0");
    GENERATE(has_a_namesake, "2");
    return finish();
}
