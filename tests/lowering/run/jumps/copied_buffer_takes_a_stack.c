// engine: attempt stackful
// engine: nests stackful
#include "check.h"

#include <setjmp.h>
#include <string.h>

static jmp_buf handler;

// warning: calls setjmp, and 'attempt' copies a jmp_buf
YC_GENERATOR(int) static void attempt(void) {
    jmp_buf outer;
    memcpy(outer, handler, sizeof outer);
    if (setjmp(handler) == 0)
        yc_yield(1);
    memcpy(handler, outer, sizeof outer);
}

// warning: copies a jmp_buf
YC_GENERATOR(int) static void nests(void) {
    if (setjmp(handler) == 0) {
        attempt();
        longjmp(handler, 1);
    }
    yc_yield(2);
}

int main(void) {
    GENERATE(nests, "1 2");
    return finish();
}
