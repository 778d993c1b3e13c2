#include <yieldc.h>

struct Owner {
    ~Owner();
};

YC_COROUTINE void owns() {
    Owner owner;
    yc_yield();
}

YC_COROUTINE void captures(int value) {
    auto get = [&] { return value; };
    yc_yield();
    get();
}

YC_COROUTINE YC_STACKFUL void on_a_stack() {
    yc_yield();
}

void drive(yc_frame(owns) *first, yc_frame(captures) *second, yc_frame(on_a_stack) *third) {
    // error: 'owns' can't be cloned safely
    yc_clone(owns, first, first + 1);
    // error: 'captures' can't be cloned safely
    yc_clone(captures, second, second + 1);
    // error: runs on a stack
    yc_clone(on_a_stack, third, third + 1);
}
