// What drives one spawned task.
//
// Everything that touches the task runs in a *turn*: on its executor, and under its lock. So the
// arms of a race can't collide, even if many threads run that executor. A turn ends by resuming the
// task if it was woken. No turn begins inside another, so no thread holds two of these locks.
#ifndef YIELDC_ASIO_RUNNER_HPP
#define YIELDC_ASIO_RUNNER_HPP

#include "library.hpp"

#include <exception>
#include <list>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <yieldc/waker.h>

namespace yc {
inline namespace YC_ASIO_KIND {
namespace asio_detail {

// The task, and who is to hear of its end.
class job {
public:
    virtual ~job() = default;
    virtual yc_status resume() = 0;
    virtual void complete(std::exception_ptr failure) = 0;
};

class runner;
using runners = std::list<std::shared_ptr<runner>>;

// Owns the live tasks of an execution context, and cancels them when that shuts down. It is a
// template so that C++14 can define `id` in a header.
template <class Runner> class registry : public net::execution_context::service {
public:
    using key_type = registry;
    static net::execution_context::id id;

    explicit registry(net::execution_context &context) : net::execution_context::service(context) {}

    runners::iterator add(std::shared_ptr<Runner> added) {
        const std::lock_guard<std::mutex> guard(lock_);
        return live_.insert(live_.end(), std::move(added));
    }

    void remove(runners::iterator place) {
        const std::lock_guard<std::mutex> guard(lock_);
        live_.erase(place);
    }

private:
    void shutdown() override {
        while (!live_.empty()) {
            const std::shared_ptr<Runner> last = live_.back();
            last->end();
        }
    }

    std::mutex lock_;
    runners live_;
};

template <class Runner> net::execution_context::id registry<Runner>::id;

class runner : private yc_driver, public std::enable_shared_from_this<runner> {
public:
    runner(net::any_io_executor executor, std::unique_ptr<job> work)
        : yc_driver(), executor_(std::move(executor)), job_(std::move(work)),
          registry_(
              net::use_service<registry<runner>>(net::query(executor_, net::execution::context))) {
        wake = [](yc_driver *driver) { static_cast<runner *>(driver)->make_due(); };
    }

    // The one whose turn it is on this thread, or null.
    static runner *&current() {
        static thread_local runner *running;
        return running;
    }

    static runner &of_caller() {
        if (!current())
            throw std::logic_error("yieldc: only a task from yc::spawn can wait for Asio");
        return *current();
    }

    const net::any_io_executor &executor() const { return executor_; }

    void start() {
        place_ = registry_.add(shared_from_this());
        post_resume();
    }

    // Destroys the task. Call it in a turn, or when no thread runs the executor.
    void end() {
        job_.reset();
        registry_.remove(place_);
    }

    // From any thread: has `action` run in a later turn.
    template <class Action> void post(Action action) {
        net::require(executor_, net::execution::blocking.never).execute(as_turn(std::move(action)));
    }

    // The same, but at once if that is allowed here.
    template <class Action> void dispatch(Action action) {
        if (current())
            post(std::move(action));
        else
            executor_.execute(as_turn(std::move(action)));
    }

    void make_due() {
        if (current() == this)
            is_due_ = true;
        else
            post_resume();
    }

    // The resume lets the operations that it waits for see this.
    void post_cancellation() {
        post([this] { is_cancelled = is_due_ = true; });
    }

    bool is_cancelled = false; // through its cancellation slot

private:
    class turn {
    public:
        explicit turn(runner &self) : guard_(self.lock_), outer_(current()) { current() = &self; }
        turn(const turn &) = delete;
        turn &operator=(const turn &) = delete;
        ~turn() { current() = outer_; }

    private:
        std::lock_guard<std::recursive_mutex> guard_;
        runner *outer_; // null, unless a task runs an io_context
    };

    template <class Action> struct turn_with {
        std::shared_ptr<runner> self;
        Action action;

        void operator()() {
            const turn held(*self);
            // What it holds may touch the task as it dies, and has to be gone before the task goes
            // on.
            Action(std::move(action))();
            self->resume_if_due();
        }
    };

    template <class Action> turn_with<Action> as_turn(Action action) {
        return {shared_from_this(), std::move(action)};
    }

    void post_resume() {
        post([this] { is_due_ = true; });
    }

    // Nothing will wake a yc_wait_until.
    void poll_soon() {
        if (is_polling_)
            return;
        auto timer = std::make_shared<net::steady_timer>(executor_, std::chrono::milliseconds(1));
        timer->async_wait([timer, self = shared_from_this()](error_code) {
            self->dispatch([&polled = *self] {
                polled.is_polling_ = false;
                polled.is_due_ = true;
            });
        });
        is_polling_ = true;
    }

    void resume_if_due() {
        if (!is_due_ || is_resuming_ || !job_)
            return;
        is_due_ = false;
        is_resuming_ = true;
        yc_status status = YC_DONE;
        std::exception_ptr failure;
        yc_driver_enter(this);
        try {
            status = job_->resume();
        } catch (...) {
            failure = std::current_exception();
        }
        const bool needs_polling = yc_driver_leave(this);
        is_resuming_ = false;

        if (status <= YC_DONE) {
            job_->complete(status == YC_DONE ? failure : std::make_exception_ptr(std::bad_alloc()));
            end();
        } else if (is_due_ || status == YC_YIELDED || status == YC_VALUE) {
            post_resume();
        } else if (needs_polling) {
            poll_soon();
        }
    }

    const net::any_io_executor executor_;
    std::unique_ptr<job> job_; // null once it has ended
    registry<runner> &registry_;
    runners::iterator place_;
    std::recursive_mutex lock_;
    bool is_due_ = false, is_resuming_ = false, is_polling_ = false;
};

} // namespace asio_detail

// The calling task's executor.
inline asio_detail::net::any_io_executor this_executor() {
    return asio_detail::runner::of_caller().executor();
}

// Whether the calling task's cancellation slot has been signalled. Its waits then fail.
inline bool is_cancelled() {
    return asio_detail::runner::of_caller().is_cancelled;
}

// Lets it wait again, as it may need to in order to clean up.
inline void reset_cancellation() {
    asio_detail::runner::of_caller().is_cancelled = false;
}

} // namespace YC_ASIO_KIND
} // namespace yc

#endif
