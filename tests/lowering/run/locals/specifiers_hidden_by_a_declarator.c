// flags: -std=gnu11
#include "check.h"

typedef short item;
char key;

YC_GENERATOR(int) static int given(int value) {
    yc_yield(value);
    return value;
}

YC_GENERATOR(int) static void hides_a_typedef(void) {
    item item = given(1), other = given(2);
    yc_yield(item + other + (int)sizeof other);
}

YC_GENERATOR(int) static void hides_a_variable(void) {
    __typeof__(key) *key = NULL, narrow = given(3);
    yc_yield((int)sizeof narrow + (key == NULL));
}

YC_GENERATOR(int) static void measures_a_local(void) {
    int sample[3] = {1, 2, 3};
    char copy[sizeof sample] = {4};
    __typeof__(sample[0]) total = sample[1];
    yc_yield(total);
    yc_yield(sample[2] + copy[0] + (int)sizeof copy / (int)sizeof(int) + total);
}

int main(void) {
    GENERATE(hides_a_typedef, "1 2 5");
    GENERATE(hides_a_variable, "3 2");
    GENERATE(measures_a_local, "2 12");
    return finish();
}
