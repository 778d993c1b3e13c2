// The completion handler that yc::awaited stands for.
//
// A frame may be destroyed while its operation is in flight. Cancelling stops a plain read from
// touching its buffer. But a composed operation, such as async_read_until, would run once more, and
// use a stream and a buffer that are gone. So the handler names an executor of its own, the *gate*.
// Asio runs every step of the operation through that, and it drops the steps of an abandoned one.
#ifndef YIELDC_ASIO_HANDLER_HPP
#define YIELDC_ASIO_HANDLER_HPP

#include "runner.hpp"

#include <atomic>
#include <tuple>
#include <utility>

namespace yc {
inline namespace YC_ASIO_KIND {
namespace asio_detail {

// What an operation and its waiter share. Only the atomics are used outside the task's turns.
struct flight {
    explicit flight(std::shared_ptr<runner> waiter) : task(std::move(waiter)) {}

    // Without a waker the task may still wait: two arms share one, and either may take it away.
    void land() {
        has_landed = true;
        if (waker)
            yc_wake(waker, YC_TASK_OK);
        else if (!is_abandoned)
            task->make_due();
    }

    const std::shared_ptr<runner> task;
    net::cancellation_signal signal;
    yc_waker *waker = nullptr;
    bool is_signalled = false, has_landed = false;
    bool is_bound = false; // to a slot or an executor of the user's, in place of the handler's
    std::atomic<bool> has_handler{true}; // without one, what the signal points to is gone
    std::atomic<bool> is_abandoned{false};
};

template <class... Values> struct flight_with : flight {
    using tuple = std::tuple<Values...>;

    explicit flight_with(std::shared_ptr<runner> waiter) : flight(std::move(waiter)) {}
    flight_with(const flight_with &) = delete;
    flight_with &operator=(const flight_with &) = delete;
    ~flight_with() {
        if (has_values)
            values.~tuple();
    }

    union {
        tuple values;
    };
    bool has_values = false; // still so after landing if the handler was never called
    bool was_moved_from = false;
};

class gate {
public:
    explicit gate(std::shared_ptr<flight> guarded) noexcept : flight_(std::move(guarded)) {}

    net::execution_context &query(net::execution::context_t) const noexcept {
        return net::query(flight_->task->executor(), net::execution::context);
    }

    gate require(net::execution::blocking_t::never_t) const noexcept {
        gate posting = *this;
        posting.never_blocks_ = true;
        return posting;
    }

    template <class Step> void execute(Step step) const {
        guarded<Step> action{flight_, std::move(step)};
        if (never_blocks_)
            flight_->task->post(std::move(action));
        else
            flight_->task->dispatch(std::move(action));
    }

    friend bool operator==(const gate &one, const gate &other) noexcept {
        return one.flight_ == other.flight_ && one.never_blocks_ == other.never_blocks_;
    }
    friend bool operator!=(const gate &one, const gate &other) noexcept { return !(one == other); }

private:
    template <class Step> struct guarded {
        std::shared_ptr<flight> shared;
        Step step;

        void operator()() {
            if (!shared->is_abandoned)
                step();
        }
    };

    std::shared_ptr<flight> flight_;
    bool never_blocks_ = false;
};

template <class... Values> class handler {
public:
    using executor_type = gate;
    using cancellation_slot_type = net::cancellation_slot;

    explicit handler(std::shared_ptr<flight_with<Values...>> shared) : flight_(std::move(shared)) {}
    handler(handler &&) noexcept = default;
    handler &operator=(handler &&) = delete;
    ~handler() {
        if (flight_ && flight_->has_handler)
            hand_over();
    }

    gate get_executor() const noexcept { return gate(flight_); }
    net::cancellation_slot get_cancellation_slot() const noexcept { return flight_->signal.slot(); }

    template <class... Given> void operator()(Given &&...given) {
        ::new (static_cast<void *>(&flight_->values))
            std::tuple<Values...>(std::forward<Given>(given)...);
        flight_->has_values = true;
        hand_over();
    }

private:
    // An operation that someone wrote by hand may call its handler on any thread, or drop it.
    void hand_over() {
        flight_->has_handler = false;
        if (runner::current() == flight_->task.get())
            flight_->land();
        else if (!flight_->is_abandoned)
            flight_->task->post([shared = flight_] { shared->land(); });
    }

    std::shared_ptr<flight_with<Values...>> flight_;
};

} // namespace asio_detail
} // namespace YC_ASIO_KIND
} // namespace yc

#endif
