#include <yieldc.h>

YC_COROUTINE int task();

void ordinary() {
    // error: only a coroutine can suspend; annotate 'ordinary'
    yc_yield();
}

struct Widget {
    // error: only a coroutine can call it; annotate 'Widget::method'
    int method() { return task(); }
};

template <class T> void generic(T) {
    // error: only a coroutine can call it
    task();
}

// error: only a coroutine can call it
int global = task();

int main() {
    // error: drive it with yc_init and yc_next
    return task();
}
