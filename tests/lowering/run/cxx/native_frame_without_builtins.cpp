// Whatever reads the native frame or returns twice runs on a stack, even if Clang knows no builtins.
// flags: -std=gnu++14 -fno-builtin
// skip: stackful
#include "check.hpp"

#include <setjmp.h>

static jmp_buf handler;

// engine: recovers stackful
// warning: setjmp
YC_GENERATOR(int) static void recovers() {
    if (setjmp(handler)) {
        yc_yield(2);
        return;
    }
    yc_yield(1);
    longjmp(handler, 1);
}

// engine: keeps_its_caller stackful
// warning: __builtin_return_address
YC_GENERATOR(int) static void keeps_its_caller() {
    void *before = __builtin_return_address(0);
    yc_yield(1);
    yc_yield(before == __builtin_return_address(0));
}

int main() {
    GENERATE(recovers, "1 2");
    GENERATE(keeps_its_caller, "1 1");
    return finish();
}
