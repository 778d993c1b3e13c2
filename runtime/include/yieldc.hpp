// yc::generator<T>: a lazy range, written as a function that contains yc_yield.
#ifndef YIELDC_HPP
#define YIELDC_HPP

#include "yieldc.h"

#include "yieldc/cxx/generator_node.hpp"

namespace yc {

// A move-only input range. An element lasts until the next one is asked for, and may be moved from.
template <class T> class generator {
    using node = impl::generator_node<std::remove_cv_t<T>>;

public:
    using iterator = impl::generator_iterator<T, node>;

    generator() noexcept = default; // an empty range
    generator(generator &&other) noexcept : node_(std::exchange(other.node_, nullptr)) {}
    generator &operator=(generator &&other) noexcept {
        generator old(std::move(other));
        std::swap(node_, old.node_);
        return *this;
    }
    ~generator() {
        if (node_)
            node_->release();
    }

    // Runs the body to its next value, so a second loop goes on where the first one stopped.
    iterator begin() { return iterator(node_); }
    iterator end() noexcept { return iterator(); }

    // Runs the body to its next suspension of any kind. After YC_VALUE, value() is the element.
    yc_status resume() { return node_ ? node_->resume() : YC_DONE; }
    typename iterator::reference value() { return node_->element.get(); }

private:
    friend impl::generator_access;

    node *node_ = nullptr;
};

} // namespace yc

// Yields every element of a generator, which it takes over.
template <class T> YC_MARKER void yc_yield_from(T && /*generator*/) {
    yc_source_needs_yieldc(0);
}

#endif
