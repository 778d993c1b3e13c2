// Stands in for yieldc.hpp. A generator's body is a lambda that runs on a stack of its own.
#ifndef CXX_ORACLE_YIELDC_HPP
#define CXX_ORACLE_YIELDC_HPP

#include "yieldc.h"

#include <ucontext.h>

#include <exception>
#include <functional>
#include <memory>
#include <utility>

namespace oracle {

class Fiber final : Listener {
public:
    explicit Fiber(std::function<void()> body) : body_(std::move(body)) {
        getcontext(&inside_);
        inside_.uc_stack = {stack_, 0, sizeof stack_};
        inside_.uc_link = &outside_;
        makecontext(&inside_, [] { static_cast<Fiber *>(listener())->run(); }, 0);
    }
    ~Fiber() {
        cancelled_ = true;
        resume();
    }

    yc_status resume() {
        if (status_ == YC_DONE)
            return YC_DONE;
        Listener *outer = std::exchange(listener(), static_cast<Listener *>(this));
        swapcontext(&outside_, &inside_);
        listener() = outer;
        if (thrown_)
            std::rethrow_exception(std::exchange(thrown_, nullptr));
        return status_;
    }

    int element = 0;

private:
    bool cancels(yc_status status, int value) override {
        status_ = status;
        element = value;
        swapcontext(&inside_, &outside_);
        return cancelled_;
    }
    void run() {
        try {
            if (!cancelled_)
                body_();
        } catch (const Cancellation &) {
        } catch (...) {
            thrown_ = std::current_exception();
        }
        status_ = YC_DONE;
    }

    std::function<void()> body_;
    ucontext_t inside_, outside_;
    yc_status status_ = YC_YIELDED;
    bool cancelled_ = false;
    std::exception_ptr thrown_;
    char stack_[1 << 18];
};

} // namespace oracle

namespace yc {

// Only for int. Its iterator skips the suspensions that have no value.
template <class T> struct generator {
    struct iterator {
        oracle::Fiber *fiber;

        T &operator*() const { return fiber->element; }
        bool operator!=(iterator end) const { return fiber != end.fiber; }
        iterator &operator++() {
            yc_status status = fiber->resume();
            while (status != YC_VALUE && status != YC_DONE)
                status = fiber->resume();
            fiber = status == YC_DONE ? nullptr : fiber;
            return *this;
        }
    };

    iterator begin() { return ++iterator{fiber.get()}; }
    iterator end() { return {nullptr}; }

    std::unique_ptr<oracle::Fiber> fiber;
};

} // namespace yc

inline void yc_yield_from(yc::generator<int> inner) {
    while (const yc_status status = inner.fiber->resume())
        oracle::suspend(status, inner.fiber->element);
}

#define DELEGATE(call) yc_yield_from(call)
#define BEGIN_GENERATOR                                                                            \
    return {std::make_unique<oracle::Fiber>([=]() -> yc::generator<int> {
#define END_GENERATOR                                                                              \
    })                                                                                             \
    }                                                                                              \
    ;

#endif
