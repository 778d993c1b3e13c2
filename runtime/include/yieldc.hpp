// yc::generator<T>: a lazy range, written as a function that contains yc_yield.
// yc::task<T>: a lazy coroutine with one result, which is in yieldc/cxx/task.hpp.
#ifndef YIELDC_HPP
#define YIELDC_HPP

#include "yieldc.h"

#ifdef YC_CXX

#include "yieldc/cxx/owned_closure.hpp"
#include "yieldc/cxx/range_node.hpp"
#include "yieldc/cxx/task.hpp"

#if __cplusplus > 201703L
#include <span> // the smallest header that has to declare std::ranges::enable_view
#include <version>
#endif

namespace yc {

// A move-only input view. An element lasts until the next one is asked for, and may be moved from.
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
    friend impl::node_access;

    node *node_ = nullptr;
};

#ifdef __cpp_lib_ranges
namespace impl {

template <class T> struct lent_generator {
    generator<T> *whole;

    auto begin() const { return whole->begin(); }
    auto end() const { return whole->end(); }
};

} // namespace impl

// An adaptor would copy a view that has a name. `kept | std::views::take(3)` refers to it instead.
template <class T, class Adaptor>
auto operator|(generator<T> &whole, Adaptor &&adaptor)
    -> std::enable_if_t<!std::is_invocable_v<Adaptor, generator<T> &>,
                        std::invoke_result_t<Adaptor, impl::lent_generator<T>>> {
    return std::forward<Adaptor>(adaptor)(impl::lent_generator<T>{&whole});
}
#endif

} // namespace yc

#ifdef __cpp_lib_ranges
template <class T> inline constexpr bool std::ranges::enable_view<yc::generator<T>> = true;
template <class T>
inline constexpr bool std::ranges::enable_view<yc::impl::lent_generator<T>> = true;
#endif

// Yields every element of a range. A generator is taken over.
template <class T, class Element = typename decltype(yc::impl::element_in<T>(0))::type>
YC_MARKER void yc_yield_from(T && /*range*/) {
    yc_source_needs_yieldc(0);
}

#else

#error "<yieldc.hpp> needs C++14 or later, and the headers of the standard library"

// So that no other error follows from that one.
namespace yc {
template <class T> struct generator {
    T *begin();
    T *end();
};
} // namespace yc
template <class T> void yc_yield_from(const T & /*range*/);

#endif

#endif
