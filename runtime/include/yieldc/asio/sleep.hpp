// A timer to await, or to race as a timeout.
#ifndef YIELDC_ASIO_SLEEP_HPP
#define YIELDC_ASIO_SLEEP_HPP

#include "operation.hpp"

#include <chrono>

namespace yc {
inline namespace YC_ASIO_KIND {

// Losing a race doesn't stop it, so one with a name is a deadline for several races.
class YC_MUST_AWAIT sleeper {
public:
    using clock = std::chrono::steady_clock;

    // The timer lies apart, since its wait points to it and this may yet be moved.
    template <class Time>
    explicit sleeper(Time time)
        : timer_(std::make_unique<asio_detail::net::steady_timer>(
              asio_detail::runner::of_caller().executor(), time)),
          waiting_(timer_->async_wait(awaited)) {}

    static constexpr bool is_woken = true;

    yc_status poll() { return waiting_.poll(); }
    void result() { waiting_.result(); }
    void cancel() noexcept { waiting_.stop_waiting(); }

private:
    std::unique_ptr<asio_detail::net::steady_timer> timer_;
    operation<asio_detail::error_code> waiting_;
};

inline sleeper sleep_for(sleeper::clock::duration time) {
    return sleeper(time);
}

inline sleeper sleep_until(sleeper::clock::time_point time) {
    return sleeper(time);
}

} // namespace YC_ASIO_KIND
} // namespace yc

#endif
