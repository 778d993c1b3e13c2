// What yc_await keeps in the frame while it waits. `size = yc_await(read(buffer));` becomes
//
//     YC_BUILD(yc_value){read(buffer)};
//     YC_CONSTRUCT(yc_awaiter)(yc_value.take());
//     while ((yc_last = (*yc_awaiter).poll(yc_ctx)) != YC_DONE) { ...suspend with yc_last... }
//     (*yc_awaiter).deliver(yc_returned);
//     yc_awaiter.reset();
//     size = yc_returned.take();
//
// `yc_awaiter` holds an *awaiter*. Each kind has that `poll` and that `deliver`, and its destructor
// cancels a wait that is not over. So its slot sees to exceptions, to cancelled frames and to the
// losers of a race, on both engines. The awaiters of tasks are in task_awaiters.hpp, and those of
// calls in race.hpp.
#ifndef YIELDC_CXX_AWAITERS_HPP
#define YIELDC_CXX_AWAITERS_HPP

#include "../detail/arms.h"
#include "../detail/wait.h"
#include "locals.hpp"
#include "record.hpp"

namespace yc {
namespace impl {

template <class Operand, class Plain = plain<Operand>, class = void> struct await_result_for {
    static_assert(sizeof(Operand *) == 0,
                  "yieldc: yc_await takes a waiting call, a yc::task, or an object with poll(), "
                  "result() and cancel(); a coroutine with an annotation is simply called");
    using type = int;
};
template <class Operand, class Plain>
struct await_result_for<Operand, Plain,
                        decltype(void(std::declval<Operand &>().poll() == YC_DONE),
                                 void(std::declval<Operand &>().cancel()))>
    : tag<decltype(std::declval<Operand &>().result())> {};
template <class Operand> struct await_result_for<Operand, yc_task_status> : tag<yc_task_status> {};
template <class Operand, class T> struct await_result_for<Operand, task<T>> : tag<T> {};
template <class Operand, class T>
struct await_result_for<Operand, generator<T>> : tag<generator<T> &> {};

template <class Operand>
using await_result = typename await_result_for<std::remove_reference_t<Operand>>::type;

// For an arm that assigns nothing. What has a name may then keep that for a later one.
template <class Awaited>
auto drop_result(Awaited &awaited, int /*preferred*/) -> decltype(awaited.keep_result()) {
    return awaited.keep_result();
}
template <class Awaited> void drop_result(Awaited &awaited, long /*otherwise*/) {
    (void)awaited.result();
}

template <class Awaitable, class = void> struct is_woken : when<false> {};
template <class Awaitable>
struct is_woken<Awaitable, std::enable_if_t<Awaitable::is_woken>> : when<true> {};

// Gives an awaiter that has a `result` its `deliver`.
template <class Awaiter> class delivers_result {
public:
    delivers_result(const delivers_result &) = delete;
    delivers_result &operator=(const delivers_result &) = delete;

    template <class Slot> void deliver(Slot &slot) {
        impl::build_by(slot, [this]() -> decltype(auto) { return self().result(); });
    }
    void deliver(no_result /*slot*/) { impl::drop_result(self(), 0); }

private:
    friend Awaiter;
    delivers_result() = default;

    Awaiter &self() { return static_cast<Awaiter &>(*this); }
};

// For a waiting call of the scheduler, which is made between the constructor and `begin`.
class scheduler_wait : public delivers_result<scheduler_wait> {
public:
    scheduler_wait() noexcept { yc_wait_offer(&record_); }
    ~scheduler_wait() {
        if (status_ == YC_TASK_PENDING)
            yc_wait_cancel(&record_);
    }

    // Inlined, since yc_wait_begin takes the stack below its caller's for dead.
    __attribute__((always_inline)) void begin(yc_task_status given) noexcept {
        status_ = yc_wait_begin(&record_, given);
    }
    template <class Context> yc_status poll(Context & /*context*/) {
        if (std::exchange(has_suspended_, true))
            status_ = yc_wait_poll(&record_);
        return status_ == YC_TASK_PENDING ? YC_WAITING : YC_DONE;
    }
    yc_task_status result() const noexcept { return status_; }

private:
    yc_wait record_;
    yc_task_status status_ = YC_TASK_PENDING;
    bool has_suspended_ = false;
};

// For an object of the user's, which lasts at least as long as this.
template <class Awaitable> class object_wait : public delivers_result<object_wait<Awaitable>> {
public:
    explicit object_wait(Awaitable &awaited) noexcept : awaited_(awaited) {}
    explicit object_wait(Awaitable &&awaited) noexcept : awaited_(awaited) {}
    ~object_wait() {
        if (is_pending_)
            awaited_.cancel();
    }

    template <class Context> yc_status poll(Context & /*context*/) {
        is_pending_ = false; // also if it throws
        const yc_status status = awaited_.poll();
        is_pending_ = status != YC_DONE;
        return status == YC_WAITING && !is_woken<Awaitable>::value ? yc_poll_later() : status;
    }
    decltype(auto) result() { return awaited_.result(); }
    void keep_result() { impl::drop_result(awaited_, 0); }

private:
    Awaitable &awaited_;
    bool is_pending_ = false;
};

// Where a yc_await stands, besides `on_stack`.
struct in_step {};
struct in_arm {};

template <class Operand, class Place, class Plain = plain<Operand>>
struct awaiter_for : tag<object_wait<std::remove_reference_t<Operand>>> {
    static_assert(!std::is_same<Plain, yc_task_status>::value,
                  "yieldc: this template doesn't show that it awaits a waiting call; write "
                  "yc_await(static_cast<yc_task_status>(call))");
};
template <class Operand, class Place, class T> struct awaiter_for<Operand, Place, generator<T>> {
    static_assert(sizeof(T *) == 0,
                  "yieldc: a generator can be awaited only as the range of a range-for");
};
template <class Operand, class Place> using awaiter = typename awaiter_for<Operand, Place>::type;

// The rest is for an expression that stays in one piece on a stack.

template <class Context, class Awaiter>
decltype(auto) see_through(Context &context, Awaiter &wait) {
    const guarded<Awaiter> guard(wait);
    for (yc_status status; (status = wait.poll(context)) != YC_DONE;)
        context.suspend(status);
    return wait.result();
}

template <class Context, class Operand>
await_result<Operand> await_object(Context &context, Operand &&operand) {
    awaiter<Operand &&, on_stack> wait(std::forward<Operand>(operand));
    return impl::see_through(context, wait);
}

// The braces of `waiting_call{{}, call}` offer the record before they make the call.
struct waiting_call {
    scheduler_wait wait;
    yc_task_status given;

    template <class Context>
    __attribute__((always_inline)) yc_task_status finish(Context &context) {
        wait.begin(given);
        return impl::see_through(context, wait);
    }
};

} // namespace impl
} // namespace yc

#endif
