// flags: -std=gnu11
// skip: tcc
#include "check.h"

#ifdef __clang__
static const char expected[] = "void names_itself(void) names_itself";
#else
static const char expected[] = "names_itself names_itself";
#endif

YC_GENERATOR(int) static void names_itself(void) {
    yc_defer(mark(__func__));
    yc_yield();
    mark(__PRETTY_FUNCTION__);
}

int main(void) {
    GENERATE(names_itself, expected);
    return finish();
}
