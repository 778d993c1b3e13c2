// options: --infer
// aborts: ordinary_code_that_must_suspend_aborts\.c:7: .*no stackful
#include "check.h"

static void pause_if(int condition) {
    if (condition)
        yc_yield();
}

YC_COROUTINE static void task(void) {
    pause_if(1);
}

int main(void) {
    RUN(task);
    pause_if(opaque(0));
    pause_if(opaque(1));
    return 0;
}
