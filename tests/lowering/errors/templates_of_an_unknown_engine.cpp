#include <yieldc.h>

template <class T> YC_GENERATOR(T) YC_STACKFUL void on_a_stack(T value) {
    yc_yield(value);
}

template <class T> void drive(T value) {
    // error: only where its arguments are known
    yc_frame(on_a_stack<T>) frame(value);
}
