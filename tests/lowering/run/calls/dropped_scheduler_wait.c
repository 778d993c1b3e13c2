#include "check.h"

#include <yieldc/scheduler.h>

// warning: yc_task_sleep doesn't wait
YC_GENERATOR(int) static void forgets(void) {
    yc_task_sleep(1);
    yc_yield(1);
}

YC_GENERATOR(int) static void knows(void) {
    (void)yc_task_sleep(1);
    yc_yield(2);
}

int main(void) {
    GENERATE(forgets, "1");
    GENERATE(knows, "2");
    return finish();
}
