// flags: -std=gnu11
// engine: each_argument stackful
// engine: interprets stackful
// engine: calls_them any
#include "check.h"

#include <stdarg.h>

// warning: variadic|vararg|va_start
YC_GENERATOR(int) static int each_argument(int count, ...) {
    va_list arguments;
    va_start(arguments, count);
    yc_defer(va_end(arguments); mark("end"););
    for (int i = 0; i < count; i++)
        yc_yield(i % 2 ? (int)va_arg(arguments, double) : va_arg(arguments, int));
    return count;
}

// warning: computed|address of a label
YC_GENERATOR(int) static void interprets(const char *program) {
    static void *const operations[] = {&&stop, &&increment, &&emit};
    int accumulator = 0;
    goto *operations[*program++ - '0'];
increment:
    accumulator++;
    goto *operations[*program++ - '0'];
emit:
    yc_yield(accumulator);
    goto *operations[*program++ - '0'];
stop:;
}

// warning: variadic
YC_GENERATOR(int) static void calls_them(void) {
    yc_defer(mark("caller"););
    note(each_argument(3, (char)1, 2.5F, each_argument(1, 7)));
    each_argument(0);
    interprets("121120");
}

int main(void) {
    GENERATE(calls_them, "7 end 1 2 1 end 3 end 1 3 caller");
    CANCEL(calls_them, 3, "end | end caller");
    return finish();
}
