// yc::spawn, which runs a task as an asynchronous operation.
#ifndef YIELDC_ASIO_SPAWN_HPP
#define YIELDC_ASIO_SPAWN_HPP

#include "runner.hpp"

#include <type_traits>
#include <yieldc.hpp>

namespace yc {
inline namespace YC_ASIO_KIND {
namespace asio_detail {

// A source is a task, or a function that gives one.
template <class T> task<T> task_from(task<T> &source) {
    return std::move(source);
}

template <class Function> auto task_from(Function &source) -> decltype(source()) {
    return source();
}

template <class Source> using task_of = decltype(asio_detail::task_from(std::declval<Source &>()));

// The arguments of the completion handler.
template <class T> struct ending {
    using signature = void(std::exception_ptr, T);

    template <class Handler>
    static auto bind(Handler heard, std::exception_ptr failure, task<T> &ended) {
        T value = failure ? T() : ended.result();
        return [heard = std::move(heard), failure, value = std::move(value)]() mutable {
            std::move(heard)(failure, std::move(value));
        };
    }
};

template <> struct ending<void> {
    using signature = void(std::exception_ptr);

    template <class Handler>
    static auto bind(Handler heard, const std::exception_ptr &failure, task<> &) {
        return [heard = std::move(heard), failure]() mutable { std::move(heard)(failure); };
    }
};

template <class Source> using ending_of = ending<typename task_of<Source>::value_type>;

template <class Source, class Handler> class job_with final : public job {
public:
    job_with(const net::any_io_executor &executor, Source source, Handler heard)
        : work_(net::prefer(executor, net::execution::outstanding_work.tracked)),
          handlers_work_(net::get_associated_executor(heard, executor)), handler_(std::move(heard)),
          source_(std::make_unique<Source>(std::move(source))) {}

    yc_status resume() override {
        if (!std::exchange(has_started_, true))
            task_ = asio_detail::task_from(*source_);
        return task_.resume();
    }

    // The handler may run at once on another thread, and must find the task's objects destroyed.
    void complete(std::exception_ptr failure) override {
        auto call = ending_of<Source>::bind(std::move(handler_), std::move(failure), task_);
        task_ = task_of<Source>(impl::node_access{});
        source_.reset();
        net::post(handlers_work_.get_executor(), std::move(call));
    }

private:
    net::any_io_executor work_;
    net::executor_work_guard<net::associated_executor_t<Handler, net::any_io_executor>>
        handlers_work_;
    Handler handler_;
    std::unique_ptr<Source> source_; // a lambda must outlive its task
    task_of<Source> task_{impl::node_access{}};
    bool has_started_ = false;
};

struct initiate_spawn {
    using executor_type = net::any_io_executor;
    executor_type executor;

    executor_type get_executor() const noexcept { return executor; }

    template <class Handler, class Source> void operator()(Handler &&heard, Source &&source) const {
        auto slot = net::get_associated_cancellation_slot(heard);
        const auto spawned = std::make_shared<runner>(
            executor, std::make_unique<job_with<std::decay_t<Source>, std::decay_t<Handler>>>(
                          executor, std::forward<Source>(source), std::forward<Handler>(heard)));
        if (slot.is_connected()) {
            slot.assign([weak = std::weak_ptr<runner>(spawned)](net::cancellation_type type) {
                const std::shared_ptr<runner> live = weak.lock();
                if (live &&
                    (type & net::cancellation_type::terminal) != net::cancellation_type::none)
                    live->post_cancellation();
            });
        }
        spawned->start();
    }
};

template <class Context,
          std::enable_if_t<std::is_base_of<net::execution_context, Context>::value, int> = 0>
net::any_io_executor executor_of(Context &context) {
    return context.get_executor();
}

inline net::any_io_executor executor_of(const net::any_io_executor &executor) {
    return executor;
}

} // namespace asio_detail

// Runs a task on an executor, a strand or an execution context. `source` is the task, or a function
// that gives it, which is called there and kept until the task ends. The token's signature is
// void(std::exception_ptr), followed for a yc::task<T> by its result, or by T() after an exception.
template <class Place, class Source, class Token>
auto spawn(Place &&place, Source &&source, Token &&token) {
    using signature = typename asio_detail::ending_of<std::decay_t<Source>>::signature;
    return asio_detail::net::async_initiate<Token, signature>(
        asio_detail::initiate_spawn{asio_detail::executor_of(place)}, token,
        std::forward<Source>(source));
}

} // namespace YC_ASIO_KIND
} // namespace yc

#endif
