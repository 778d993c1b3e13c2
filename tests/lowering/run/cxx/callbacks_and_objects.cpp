// skip: stackful
// A callback suspends whatever lies between it and its stack. A coroutine in there needs a stack
// only if it could then have an object to destroy.
#include "check.hpp"

using Callback = void (*)(int);

YC_GENERATOR(int) static void give(int value) {
    yc_yield(value);
}

static void call(Callback callback) {
    callback(1);
}

// engine: with_default private-stack
// warning: calls ordinary code, and 'leaves_it_out' has an object
YC_GENERATOR(int) static void with_default(Callback callback, const Pinned & = {'a'}) {
    call(callback);
}

// engine: leaves_it_out stackless
YC_GENERATOR(int) static void leaves_it_out(Callback callback) {
    with_default(callback);
}

struct Calling {
    explicit Calling(Callback callback) { callback(2); }
};

// engine: constructs_with_it private-stack
// warning: has an object that may be alive
YC_GENERATOR(int) static void constructs_with_it(Callback callback) {
    const Pinned held('b');
    const Calling calling(callback);
}

// engine: only_constructs stackless
YC_GENERATOR(int) static void only_constructs() {
    const Pinned held('c');
    yc_yield(3);
}

// engine: above_an_object private-stack
// warning: calls ordinary code, and 'only_constructs' has an object
YC_GENERATOR(int) static void above_an_object(Callback callback) {
    only_constructs();
    call(callback);
}

// engine: hands_out private-stack
YC_GENERATOR(int) YC_STACKFUL static void hands_out() {
    leaves_it_out(give);
    constructs_with_it(give);
    above_an_object(give);
}

// No callback comes near these, so they may hold what could not be guarded against one.
class Private {
    ~Private() { mark("gone"); }

public:
    // engine: Private::bystander private-stack
    YC_GENERATOR(int) YC_STACKFUL static void bystander() {
        {
            const Private object;
            mark("here");
        }
        yc_yield(4);
    }
};

static void release(int *) {
    mark("released");
}

// engine: with_attribute private-stack
YC_GENERATOR(int) YC_STACKFUL static void with_attribute() {
    {
        __attribute__((cleanup(release))) int resource = opaque(0);
        note(resource);
    }
    yc_yield(5);
}

int main() {
    GENERATE(hands_out, "+a 1 -a +b 2 -b +c 3 -c 1");
    CANCEL_EACH(hands_out, "-a, -b, -c, ");
    GENERATE(Private::bystander, "here gone 4");
    GENERATE(with_attribute, "0 released 5");
    return finish();
}
