// skip: stackful
#include "check.h"

static void *refuse(void *context, size_t size, size_t align) {
    (void)context, (void)size, (void)align;
    mark("allocated");
    return NULL;
}

YC_GENERATOR(int) static int defined_below(int value);

YC_GENERATOR(int) static void caller(void) {
    yc_yield(defined_below(defined_below(1)));
}

YC_GENERATOR(int) static int echo(int value) {
    yc_yield(value);
    return value;
}

YC_GENERATOR(int) static int defined_below(int value) {
    return echo(value) + 1;
}

int main(void) {
    static const yc_allocator none = {refuse, NULL, NULL};
    yc_set_allocator(&none);
    GENERATE(caller, "1 2 3");
    return finish();
}
