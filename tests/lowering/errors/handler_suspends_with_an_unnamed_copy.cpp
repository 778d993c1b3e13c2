#include <yieldc.h>

struct Failure {
    ~Failure();
};

YC_COROUTINE YC_STACKFUL void task() {
    try {
        throw Failure();
        // error: name the copy that it catches, or catch by reference
    } catch (Failure) {
        yc_yield();
    }
}
