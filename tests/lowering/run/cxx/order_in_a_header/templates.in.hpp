// What runs before a suspension in blocking code does so here, whatever the types turn out to be.
#include "check.hpp"

extern void (*during)(); // what happens while a coroutine waits

template <class T> YC_GENERATOR(int) T hold_on(T value) {
    yc_yield(0);
    during();
    return value;
}

template <class T> YC_GENERATOR(int) void calls_members(T &object, T *pointer) {
    object.run(hold_on(1));
    pointer->run(hold_on(2));
}

template <class Function> struct Caller {
    YC_GENERATOR(int) void calls_its_own() { run(hold_on(3)); }

    Function run;
};

template <class Function> YC_GENERATOR(int) void calls_an_object(Function &run) {
    yc_yield((run(hold_on(4)), 0));
}

template <class T, class From> YC_GENERATOR(int) void binds_braces(From &from) {
    const T &bound{from};
    yc_yield(0);
    note(bound.size);
    note(static_cast<const void *>(&bound) == &from);
}

template <class Make> YC_GENERATOR(int) void binds_members(Make make) {
    const int &own = make().own;
    const int &lent = make().lent;
    yc_yield(own + lent);
}

template <class Pointer> YC_GENERATOR(int) void goes_through(Pointer &pointer) {
    pointer->run(hold_on(5));
}

template <class T> YC_GENERATOR(int) void keeps_constants() {
    const T label = 2, length = 3;
    char buffer[length] = {};
    switch (hold_on(2)) {
    case label:
        note(sizeof buffer);
    }
}
