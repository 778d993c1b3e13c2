// The coroutines that every generated program can call. They start its lowered header.
#include "drive.hpp"
#include "objects.hpp"

#include <yieldc.hpp>

// The oracle has to be told where a generator's body lies, and which calls delegate.
#ifndef CXX_ORACLE_YIELDC_HPP
#define BEGIN_GENERATOR
#define END_GENERATOR
#define DELEGATE(call) call
#endif

YC_GENERATOR(int) inline int relay(int value) {
    yc_yield(value);
    return value + 1;
}

YC_GENERATOR(int) inline int relay_with_default(int value, const Pinned &unsaid = Pinned(0)) {
    yc_yield(value);
    return unsaid.value();
}

YC_GENERATOR(int) inline int relay_with_inner_default(int value, const Logged &unsaid = same(Pinned(1))) {
    yc_yield(value);
    return unsaid.value();
}

struct Worker : Pinned {
    Worker(int value) : Pinned(value) {}

    YC_GENERATOR(int) int work(int value) const {
        yc_yield(value);
        return plus(value);
    }
};
