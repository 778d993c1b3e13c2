// flags: -std=c11 -pedantic
#include "check.h"

YC_GENERATOR(int) static void from_int(int value) {
    yc_yield(value);
}

YC_GENERATOR(int) static void from_text(const char *text) {
    yc_yield(text[0] - '0');
}

#define give(x) _Generic((x), int: from_int, default: from_text)(x)

YC_GENERATOR(int) static void chooses(void) {
    give(1);
    give("2");
}

int main(void) {
    GENERATE(chooses, "1 2");
    return finish();
}
