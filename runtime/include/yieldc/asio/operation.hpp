// The completion token yc::awaited, and the operation that it makes of any asynchronous call.
#ifndef YIELDC_ASIO_OPERATION_HPP
#define YIELDC_ASIO_OPERATION_HPP

#include "handler.hpp"

#include <cstdio>
#include <cstring>

namespace yc {
inline namespace YC_ASIO_KIND {
namespace asio_detail {

[[noreturn]] inline void throw_aborted() {
    throw system_error(error_code(net::error::operation_aborted));
}

// What yc_await gives for a handler's arguments: nothing, the only one, or a tuple.
inline void packed() {}

template <class Value> Value packed(Value &value) {
    return std::move(value);
}

template <class First, class Second, class... Rest>
std::tuple<First, Second, Rest...> packed(First &first, Second &second, Rest &...rest) {
    return std::tuple<First, Second, Rest...>(std::move(first), std::move(second),
                                              std::move(rest)...);
}

// Throws a leading error, and gives the other arguments to `use`.
template <class Use, class... Values> auto outcome(Use use, Values &...values) {
    return use(values...);
}

template <class Use, class... Values> auto outcome(Use use, error_code &error, Values &...values) {
    if (error)
        throw system_error(error);
    return use(values...);
}

template <class Use, class... Values>
auto outcome(Use use, std::exception_ptr &failure, Values &...values) {
    if (failure)
        std::rethrow_exception(failure);
    return use(values...);
}

// Whether bind_executor or bind_cancellation_slot has wrapped the token. A handler can't see what
// wraps it, and the initiation shows that only in the name of a nested class.
template <class Initiation> bool has_binder() {
    static const bool has = std::strstr(__PRETTY_FUNCTION__, "executor_binder") ||
                            std::strstr(__PRETTY_FUNCTION__, "cancellation_slot_binder");
    return has;
}

// The part of an operation that doesn't depend on its values.
class waiter {
public:
    explicit waiter(std::shared_ptr<flight> shared) : flight_(std::move(shared)) {}
    waiter(waiter &&other) noexcept : flight_(std::move(other.flight_)) {}
    waiter &operator=(waiter &&) = delete;
    ~waiter() {
        if (!flight_ || flight_->has_landed)
            return;
        // Outside a turn its context is ending, and runs no more steps.
        if (flight_->is_bound && flight_->has_handler && runner::current()) {
            std::fputs("yieldc: an Asio operation with a cancellation slot or an executor of its "
                       "own was destroyed before its end, and may still use the frame; give it a "
                       "name, and await it again\n",
                       stderr);
            std::terminate();
        }
        flight_->is_abandoned = true;
        cancel();
    }

    yc_status poll() {
        if (runner::current() != flight_->task.get())
            throw std::logic_error(
                "yieldc: an operation must be awaited by the task that began it");
        if (flight_->task->is_cancelled)
            signal();
        if (flight_->has_landed) {
            stop_waiting();
            return YC_DONE;
        }
        // The record tells the driver that a wake will come.
        if (flight_->waker) {
            yc_wait_poll(&record_);
        } else {
            yc_wait_offer(&record_);
            if (yc_wait_begin(&record_, begin_wait()) != YC_TASK_PENDING)
                return YC_NO_MEMORY;
        }
        return YC_WAITING;
    }

    void cancel() noexcept {
        stop_waiting();
        signal();
    }

    // Leaves the operation running.
    void stop_waiting() noexcept {
        if (std::exchange(flight_->waker, nullptr))
            yc_wait_cancel(&record_);
    }

protected:
    flight &shared() const { return *flight_; }

private:
    yc_task_status begin_wait() {
        static const yc_waker_type type = {"waiting for Asio", nullptr, nullptr};
        yc_task_status status = YC_TASK_OK;
        flight_->waker = yc_waker_open(&type, nullptr, nullptr, YC_HERE, &status);
        return flight_->waker ? yc_waker_wait(flight_->waker) : status;
    }

    void signal() {
        if (flight_->has_handler && !std::exchange(flight_->is_signalled, true))
            flight_->signal.emit(net::cancellation_type::terminal);
    }

    std::shared_ptr<flight> flight_;
    yc_wait record_{};
};

} // namespace asio_detail

// An operation that has begun. Losing a race cancels it. If it has a name, it can then be awaited
// once more, for the error or the result that it ends with. Destroying it abandons it.
template <class... Values> class YC_MUST_AWAIT operation : private asio_detail::waiter {
public:
    template <class Initiation, class... Arguments>
    static operation begin(Initiation &&initiation, Arguments &&...arguments) {
        asio_detail::runner &task = asio_detail::runner::of_caller();
        if (task.is_cancelled)
            asio_detail::throw_aborted();
        auto made = std::make_shared<flight>(task.shared_from_this());
        operation begun(made);
        std::forward<Initiation>(initiation)(asio_detail::handler<Values...>(std::move(made)),
                                             std::forward<Arguments>(arguments)...);
        begun.shared().is_bound = asio_detail::has_binder<Initiation>();
        return begun;
    }

    static constexpr bool is_woken = true;

    using waiter::cancel;
    using waiter::poll;
    using waiter::stop_waiting;

    auto result() {
        const auto take = [this](auto &...values) {
            using copies =
                std::is_trivially_copy_constructible<std::tuple<std::decay_t<decltype(values)>...>>;
            if (std::exchange(static_cast<flight &>(this->shared()).was_moved_from, !copies::value))
                throw std::logic_error("yieldc: this operation's result was moved out before");
            return asio_detail::packed(values...);
        };
        return outcome(take, std::index_sequence_for<Values...>());
    }
    void keep_result() {
        outcome([](auto &...) {}, std::index_sequence_for<Values...>());
    }

private:
    using flight = asio_detail::flight_with<Values...>;

    explicit operation(std::shared_ptr<flight> made) : waiter(std::move(made)) {}

    template <class Use, std::size_t... Index>
    auto outcome(Use use, std::index_sequence<Index...>) {
        auto &landed = static_cast<flight &>(shared());
        if (!landed.has_values)
            asio_detail::throw_aborted();
        return asio_detail::outcome(use, std::get<Index>(landed.values)...);
    }
};

struct awaited_t {};
constexpr awaited_t awaited{};

} // namespace YC_ASIO_KIND
} // namespace yc

template <class Result, class... Values>
class YC_ASIO_NAMESPACE::async_result<yc::awaited_t, Result(Values...)> {
public:
    using return_type = yc::operation<std::decay_t<Values>...>;

    template <class Initiation, class... Arguments>
    static return_type initiate(Initiation &&initiation, yc::awaited_t, Arguments &&...arguments) {
        return return_type::begin(std::forward<Initiation>(initiation),
                                  std::forward<Arguments>(arguments)...);
    }
};

#endif
