// What the output of add_cxx_yields needs, in the lowered and in the blocking program.
#include "drive.hpp"

#include <utility>

// The oracle cancels by an exception, which `noexcept` would stop.
#ifdef CXX_ORACLE_YIELDC_H
#define UNLESS_ORACLE(...)
#else
#define UNLESS_ORACLE(...) __VA_ARGS__
#endif

template <class T> YC_GENERATOR(int) T relay_value(int site, T value) {
    yc_yield(site);
    return value;
}

template <class T> YC_GENERATOR(int) T &relay_reference(int site, T &object) {
    yc_yield(site);
    return object;
}
