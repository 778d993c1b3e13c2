// options: --infer
// flags: -w
// engine: passes_an_enum stackful
// engine: passes_an_unknown_struct stackful
#include "check.h"

static int next(int value) {
    yc_yield();
    return value;
}

static int weigh(enum weight { LIGHT, HEAVY } weight) {
    return next((int)weight) + HEAVY;
}

static int is_missing(struct unknown *object) {
    return next(object == NULL);
}

// warning: it calls 'weigh', which defines a type in its signature
static int passes_an_enum(void) {
    return weigh(1);
}

// warning: it calls 'is_missing', which defines a type in its signature
static int passes_an_unknown_struct(void) {
    return is_missing(NULL);
}

YC_GENERATOR(int) static void top(void) {
    yc_yield(passes_an_enum());
    yc_yield(passes_an_unknown_struct());
}

int main(void) {
    GENERATE(top, "2 1");
    return finish();
}
