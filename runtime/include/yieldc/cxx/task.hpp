// yc::task<T>. Include <yieldc.hpp> for it.
#ifndef YIELDC_CXX_TASK_HPP
#define YIELDC_CXX_TASK_HPP

// Its templates would draw the warnings that a user has asked for about their own code.
#if defined(__GNUC__) && !defined(YC_WARN_OF_HEADERS)
#pragma GCC system_header
#endif

#include "task_awaiters.hpp"

namespace yc {
namespace impl {

template <class T, class From, class = void> struct fills_braces : when<false> {};
template <class T, class From>
struct fills_braces<T, From, decltype(void(T{std::declval<From>()}))> : when<true> {};

// Whether `return from;` or `return {from};` may be valid in a function that returns a T.
template <class T, class From>
struct may_return : when<std::is_convertible<From &&, T>::value ||
                         std::is_convertible<From &, T>::value || fills_braces<T, From &&>::value> {
};
template <class T> struct may_return<T, task<T>> : when<false> {};

} // namespace impl

// A coroutine that gives one result. It starts when it is first resumed or awaited.
template <class T> class task {
public:
    using value_type = T;

    // An empty one, which is done. It is also all that is left of a body which never suspends, and
    // ends with `return {};`, if nothing lowers that. So there it must not pass in silence.
#if defined(YC_NO_UNLOWERED_TASKS) || defined(__YIELDC__)
    task() noexcept = default;
#else
    __attribute__((noinline, warning("if this is a task's 'return {};', its body runs at once: run "
                                     "this file through yieldc. If the file only holds empty "
                                     "tasks, define YC_NO_UNLOWERED_TASKS")))
    task() noexcept {}
#endif
    explicit task(impl::node_access /*runtime*/) noexcept {}
    task(task &&other) noexcept : node_(std::exchange(other.node_, nullptr)) {}
    task &operator=(task &&other) noexcept {
        task old(std::move(other));
        std::swap(node_, old.node_);
        return *this;
    }
    // Cancels it. If its own body does this, that goes on to its next suspension first.
    ~task() {
        if (node_)
            node_->release();
    }

    // Runs the body to its next suspension, and throws what that throws.
    yc_status resume() { return node_ ? node_->functions->resume(node_) : YC_DONE; }
    bool done() const noexcept { return !node_ || node_->is_finished(); }
    // Moves it out, once the body has returned.
    T result() { return impl::take_result<T>(node_); }

    // The first refers to the task, and the second takes it over.
    yc_handle handle() & { return impl::task_handle<T>::of(node_, nullptr); }
    operator yc_handle() && {
        return impl::task_handle<T>::of(std::exchange(node_, nullptr),
                                        impl::task_handle<T>::release);
    }

    // These let the body's `return` pass a syntax check. Lowering leaves no call of them.
    template <class From, std::enable_if_t<impl::may_return<T, From>::value, int> = 0>
    task(const From & /*value*/) {
        yc_source_needs_yieldc(0);
    }
    template <class Value = T, std::enable_if_t<impl::may_return<Value, std::nullptr_t>::value &&
                                                    !impl::may_return<Value, int>::value,
                                                int> = 0>
    task(std::nullptr_t /*written as 0*/) {
        yc_source_needs_yieldc(0);
    }
    template <class First, class Second, class... Rest>
    task(const First & /*first*/, const Second & /*second*/, const Rest &.../*elements*/) {
        yc_source_needs_yieldc(0);
    }

private:
    friend impl::node_access;

    impl::task_node *node_ = nullptr;
};

} // namespace yc

#endif
