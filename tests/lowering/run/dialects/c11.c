// flags: -std=c11 -pedantic
// skip: tcc
#include "check.h"

#include <stdatomic.h>

#define KIND(x) _Generic((x), int: 1, const int *: 2, int *: 3, char *: 4, default: 0)

YC_COROUTINE static int later(int value) {
    yc_yield();
    return value;
}

YC_COROUTINE static void generic_selections(const int parameter) {
    const int constant = opaque(1);
    int plain = 2, other = 0;
    const int array[1] = {3};
    yc_yield();
    suspensions();
    expect(KIND(&constant) * 100 + KIND(&plain) * 10 + KIND(array), 232);
    expect(KIND(&parameter), 2);
    expect(KIND(later(1)), 1);
    expect(_Generic(plain, int: later(4), default: later(5)), 4);
    expect(_Generic(1.0, double: later, default: opaque)(6), 6);
    _Generic(plain, int: other, default: plain) = later(7);
    expect(suspensions(), 3);
    expect(constant + plain + other + array[0] + parameter, 14);
}

YC_COROUTINE static void other_features(void) {
    _Atomic int counter = 1;
    atomic_flag flag = ATOMIC_FLAG_INIT;
    struct {
        union {
            int whole;
            char bytes[sizeof(int)];
        };
        struct {
            int x, y;
        };
    } anonymous = {.whole = later(1), .y = 2};
    _Static_assert(sizeof anonymous == 3 * sizeof(int), "the type is unchanged");
    generic_selections(1);
    counter += later(2);
    atomic_fetch_add(&counter, later(3));
    expect(atomic_flag_test_and_set(&flag), 0);
    yc_yield();
    expect(atomic_flag_test_and_set(&flag), 1);
    expect(counter + anonymous.whole + anonymous.x + anonymous.y, 9);
}

int main(void) {
    RUN(other_features);
    return finish();
}
