// Stages of a lazy pipeline. Each owns its source, and asks it for no more than it needs.
#pragma once

#include <cstddef>
#include <utility>
#include <yieldc.hpp>

template <class T, class Predicate>
yc::generator<T> filter(yc::generator<T> source, Predicate is_wanted) {
    for (auto &&element : source)
        if (is_wanted(element))
            yc_yield(std::forward<T>(element));
    return {};
}

template <class T> yc::generator<T> take(yc::generator<T> source, std::size_t count) {
    if (count == 0)
        return {};
    for (auto &&element : source) {
        yc_yield(std::forward<T>(element));
        if (--count == 0)
            break;
    }
    return {};
}
