#ifndef SEQUENCES_HPP
#define SEQUENCES_HPP

#include "check.hpp"

#include <yieldc.hpp>

namespace sequences {

// Numbers its calls, in whichever file they are.
YC_GENERATOR(int) inline void ticket() {
    static int issued;
    Pinned t('t');
    yc_yield(++issued);
}

template <class T> YC_GENERATOR(T) T count(T from, T to) {
    for (; from < to; ++from)
        yc_yield(from);
    return to;
}

template <class T> yc::generator<T> repeat(T value, int times = 2) {
    while (times-- > 0)
        yc_yield(value);
    return {};
}

template <class T> class Box {
public:
    explicit Box(T value) : value_(value) {}

    YC_GENERATOR(T) void below() const { count(T(), value_); }
    yc::generator<T> twice() const;

private:
    T value_;
};

template <class T> yc::generator<T> Box<T>::twice() const {
    yc_yield_from(repeat(value_));
    return {};
}

} // namespace sequences

const char *trace_in_plain_file();

#endif
