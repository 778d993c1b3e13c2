// skip: stackful
// Cancelling ends the objects of ordinary code under a callback, and a static's initialisation.
#include "check.hpp"

YC_GENERATOR(int) static int give(int value) {
    yc_yield(value);
    return value;
}

template <class Visit> static void plainly(Visit visit) {
    visit(1);
}
template <class Visit> static void under_lock(Visit visit) {
    const Pinned lock('l');
    plainly(visit);
}
static int through_pointer(int (*callback)(int), int depth) {
    return depth > 0 ? through_pointer(callback, depth - 1) : (Pinned('p'), callback(2));
}
template <class Visit> static void without_exceptions(Visit visit) noexcept {
    const Pinned lock('n');
    visit(3);
}

// engine: over_a_local private-stack
// engine: over_a_local::lambda private-stack
YC_GENERATOR(int) YC_STACKFUL static void over_a_local() {
    const Pinned outer('a');
    under_lock([](int each) {
        const Pinned inner('b');
        give(each);
    });
}

// engine: over_a_pointer private-stack
YC_GENERATOR(int) YC_STACKFUL static void over_a_pointer() {
    through_pointer(give, 2);
}

// engine: beside_a_temporary private-stack
// engine: beside_a_temporary::lambda private-stack
YC_GENERATOR(int) YC_STACKFUL static void beside_a_temporary() {
    Pinned('t'), plainly([](int each) { yc_yield(each); });
}

// engine: cannot_unwind private-stack
// engine: cannot_unwind::lambda private-stack
// warning: calls 'without_exceptions', which has an object .* would not clean that up
YC_GENERATOR(int) YC_STACKFUL static void cannot_unwind() {
    without_exceptions([](int each) { yc_yield(each); });
}

// engine: initialises_a_static private-stack
YC_GENERATOR(int) YC_STACKFUL static void initialises_a_static() {
    static const int once = give(4);
    note(once);
}

int main() {
    GENERATE(over_a_local, "+a +l +b 1 -b -l -a");
    CANCEL_EACH(over_a_local, "-b -l -a");
    CANCEL_EACH(over_a_pointer, "-p");
    CANCEL_EACH(beside_a_temporary, "-t");
    GENERATE(cannot_unwind, "+n 3 -n");
    step(Started<yc_frame(initialises_a_static)>().get());
    GENERATE(initialises_a_static, "4 4 4");
    GENERATE(initialises_a_static, "4");
    return finish();
}
