#include <yieldc.h>

YC_COROUTINE int given(int value);

YC_COROUTINE int defines_an_enum(void) {
    // error: can't define an enum
    return (int)(enum {FIVE = 5})0 + given(FIVE);
}

YC_COROUTINE YC_STACKFUL void shares_a_bound(int length) {
    // error: share this bound
    __typeof__(int[length++]) *first = 0, *second = (given(0), first);
}
