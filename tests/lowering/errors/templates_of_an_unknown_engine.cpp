#include <yieldc.h>

template <class T> YC_GENERATOR(T) YC_STACKFUL void on_a_stack(T value) {
    yc_yield(value);
}

template <class T> void drive(T value) {
    // error: only where its arguments are known
    yc_frame(on_a_stack<T>) frame(value);
}

struct Lowered {
    YC_COROUTINE void run() { yc_yield(); }
};

struct Stackful {
    YC_COROUTINE YC_STACKFUL void run() { yc_yield(); }
};

template <class T> YC_COROUTINE void either(T object) {
    // error: mark them all YC_STACKFUL
    object.run();
}

YC_COROUTINE void both() {
    either(Lowered());
    either(Stackful());
}
