// engine: publishes private-stack
// engine: only_at_its_end shared-stack
#include "check.h"

static int *published;

YC_GENERATOR(int) YC_STACKFUL static void publishes(void) {
    int value = 1;
    { yc_defer(published = &value); }
    yc_yield(*published);
}

YC_GENERATOR(int) YC_STACKFUL static void only_at_its_end(void) {
    int value = 2;
    yc_defer(escape(&value));
    yc_yield(value);
}

int main(void) {
    GENERATE(publishes, "1");
    GENERATE(only_at_its_end, "2");
    return finish();
}
