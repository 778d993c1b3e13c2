// yc_yield_from over a range that is not a generator of the same element type.
//
//     yc_yield_from(names);
//
// keeps a `range_node` in a slot of the frame. It holds the iterators, and looks to the code that
// delegates just like a generator's node. Nothing is allocated.
#ifndef YIELDC_CXX_RANGE_NODE_HPP
#define YIELDC_CXX_RANGE_NODE_HPP

// Its templates would draw the warnings that a user has asked for about their own code.
#if defined(__GNUC__) && !defined(YC_WARN_OF_HEADERS)
#pragma GCC system_header
#endif

#include "generator_node.hpp"
#include "hidden.hpp"
#include "locals.hpp"

namespace yc {
namespace impl {

// Walks a range as a range-for does. The range outlives it.
template <class Range, class = plain<Range>> class cursor {
    using range = std::remove_reference_t<Range>;

public:
    explicit cursor(range &whole) : at_(impl::range_begin(whole)), end_(impl::range_end(whole)) {}

    yc_status advance() {
        if (std::exchange(has_started_, true))
            ++at_;
        return at_ != end_ ? YC_VALUE : YC_DONE;
    }
    decltype(auto) get() { return *at_; }

private:
    std::decay_t<decltype(impl::range_begin(std::declval<range &>()))> at_;
    std::decay_t<decltype(impl::range_end(std::declval<range &>()))> end_;
    bool has_started_ = false;
};

// A generator is taken over, and its suspensions without a value are passed on too.
template <class Range, class T> class cursor<Range, generator<T>> {
public:
    explicit cursor(generator<T> &whole) : inner_(std::move(whole)) {}

    yc_status advance() { return inner_.resume(); }
    T &&get() { return static_cast<T &&>(inner_.value()); }

private:
    generator<T> inner_;
};

// A T made from what a cursor gives. That is kept too, since the T may refer to it.
template <class T, class Given, bool = std::is_same<T, Given>::value> class made_element {
public:
    template <class Cursor> std::remove_reference_t<T> &make(Cursor &cursor) {
        given_.make(cursor);
        YC_BUILD(value_){given_.take()};
        return *value_;
    }
    void reset() {
        value_.reset();
        given_.reset();
    }

private:
    made_element<Given, Given> given_;
    maybe<storage_for<T, Given &&>> value_;
};
template <class T, class Given> class made_element<T, Given, true> : public maybe<T> {
public:
    template <class Cursor> std::remove_reference_t<T> &make(Cursor &cursor) {
        this->built() = ::new (this->place()) box<T>{cursor.get()};
        return **this;
    }
};

template <class T, class Range> class range_node : public generator_node<T> {
    using node = generator_node<T>;
    using given = decltype(std::declval<cursor<Range> &>().get());
    static_assert(std::is_same<given, T>::value || std::is_convertible<given, T>::value,
                  "yieldc: the elements of this range can't be yielded as the coroutine's type");

public:
    // The range is only named, and not moved from.
    explicit range_node(std::remove_reference_t<Range> &&range) : cursor_(range) {
        static const generator_functions<T> table = {step, cancel, nullptr};
        this->functions = &table;
    }

    yc_status resume() { return advance(this->element); }

private:
    yc_status advance(wire<T> &out) {
        current_.reset();
        const yc_status status = cursor_.advance();
        if (status == YC_VALUE)
            out.set(current_.make(cursor_));
        return status;
    }
    static yc_status step(node *self, void *out, node ** /*delegate*/) {
        return static_cast<range_node *>(self)->advance(*static_cast<wire<T> *>(out));
    }
    static void cancel(node * /*self*/) {} // its slot is the next to die

    cursor<Range> cursor_;
    made_element<T, given> current_;
};

// What a coroutine that yields T holds while it delegates to an expression of this type.
template <class T, class Range, class = plain<Range>>
struct delegate_for : tag<range_node<T, Range>> {};
template <class T, class Range, class Element>
struct delegate_for<T, Range, generator<Element>>
    : tag<std::conditional_t<std::is_same<std::remove_cv_t<Element>, T>::value, generator<Element>,
                             range_node<T, Range>>> {};
template <class Context, class Range>
using delegate = typename delegate_for<typename Context::yielded, Range>::type;

// What dereferencing its iterator gives, or void if it is no range. yieldc checks it.
template <class Range>
tag<decltype(*by_argument::range_begin(std::declval<Range &>(), rank<2>()))> element_in(int);
template <class Range> tag<void> element_in(...);

// A whole yc_yield_from on a stack.
template <class Context, class Range> void yield_from(Context &context, Range &&range) {
    // NOLINTNEXTLINE(bugprone-move-forwarding-reference): a generator is taken over, even an lvalue
    delegate<Context, Range> inner(std::move(range));
    const guarded<decltype(inner)> guard(inner);
    for (yc_status status; (status = impl::relay(context, inner)) != YC_DONE;)
        context.suspend(status);
}

} // namespace impl
} // namespace yc

#endif
