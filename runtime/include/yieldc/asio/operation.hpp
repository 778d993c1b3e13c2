// The completion token yc::awaited, and the operation that it makes of any asynchronous call.
#ifndef YIELDC_ASIO_OPERATION_HPP
#define YIELDC_ASIO_OPERATION_HPP

#include "handler.hpp"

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

// The same, after throwing a leading error.
template <class... Values> auto outcome(Values &...values) {
    return asio_detail::packed(values...);
}

template <class... Values> auto outcome(error_code &error, Values &...values) {
    if (error)
        throw system_error(error);
    return asio_detail::packed(values...);
}

template <class... Values> auto outcome(std::exception_ptr &failure, Values &...values) {
    if (failure)
        std::rethrow_exception(failure);
    return asio_detail::packed(values...);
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
        return begun;
    }

    using waiter::cancel;
    using waiter::poll;
    using waiter::stop_waiting;

    auto result() { return result(std::index_sequence_for<Values...>()); }

private:
    using flight = asio_detail::flight_with<Values...>;

    explicit operation(std::shared_ptr<flight> made) : waiter(std::move(made)) {}

    template <std::size_t... Index> auto result(std::index_sequence<Index...>) {
        auto &landed = static_cast<flight &>(shared());
        if (!landed.has_values)
            asio_detail::throw_aborted();
        return asio_detail::outcome(std::get<Index>(landed.values)...);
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
