// options: --infer
// flags: -std=gnu99
// skip: tcc stackful
#include "check.h"

static void say(const char **word) {
    mark(*word);
}

static void inner(void) {
    __attribute__((cleanup(say))) const char *name = "inner";
    if (yc_can_suspend())
        yc_yield();
}

static void outer(int levels) {
    __attribute__((cleanup(say))) const char *name = "outer";
    levels > 1 ? outer(levels - 1) : inner();
}

YC_COROUTINE static void top(void) {
    yc_defer(inner());
    outer(2);
}

int main(void) {
    outer(1);
    expect_text(take_trace(), "inner outer");
    CANCEL(top, 1, "| inner outer outer inner");
    return finish();
}
