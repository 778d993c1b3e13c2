// flags: -std=c++14
#include <yieldc.h>

struct Slow {
    YC_COROUTINE void run() { yc_yield(); }
};
struct Quick {
    void run() {}
};

template <class T> YC_COROUTINE void start(T task) {
    // error: can't tell which coroutine this calls
    task.run();
}

YC_COROUTINE void both() {
    start(Slow());
    start(Quick());
}
