// Stands in for yieldc.h to make the blocking program. Coroutines are ordinary functions, a
// suspension logs and returns, and cancellation is an exception that no handler keeps.
#ifndef CXX_ORACLE_YIELDC_H
#define CXX_ORACLE_YIELDC_H

#include "trace.hpp"

enum yc_status { YC_DONE, YC_YIELDED, YC_VALUE, YC_WAITING, YC_NEEDS_INPUT };

namespace oracle {

struct Cancellation {};

// A running generator, which takes the suspensions in place of the driver.
struct Listener {
    virtual bool cancels(yc_status status, int value) = 0;
};

inline Listener *&listener() {
    static Listener *innermost;
    return innermost;
}

inline void suspend(yc_status status, int value) {
    if (listener() ? listener()->cancels(status, value) : suspended(status, value))
        throw Cancellation();
}

inline void pass_cancellation() {
    try {
        throw;
    } catch (const Cancellation &) {
        throw;
    } catch (...) {
        return;
    }
}

template <class Statements> struct Deferred {
    Statements statements;

    ~Deferred() { statements(); }
};

inline int call(int (*function)(int), int argument) {
    return function(argument);
}
template <class Member, class Self> int call(Member member, Self *self, int argument) {
    return (self->*member)(argument);
}

// The first `next` runs the whole body.
class Frame {
public:
    template <class Body> void start(Body &body) {
        body_ = &body;
        run_ = [](void *erased) { return (*static_cast<Body *>(erased))(); };
    }
    yc_status next(int * /*out*/) {
        try {
            returned_ = run_(body_);
        } catch (const Cancellation &) {
            returned_ = -1;
        }
        return YC_DONE;
    }
    void result(int *out) const { *out = returned_; }
    void destroy() {}
    void send(int /*value*/) {}
    void close() {}

private:
    void *body_ = nullptr;
    int (*run_)(void *) = nullptr;
    int returned_ = 0;
};

} // namespace oracle

inline void yc_yield() {
    oracle::suspend(YC_YIELDED, 0);
}
inline void yc_yield(int value) {
    oracle::suspend(YC_VALUE, value);
}

inline bool yc_receive(int *target) {
    if (input_is_closed())
        return false;
    oracle::suspend(YC_NEEDS_INPUT, 0);
    return next_input(target);
}

#define YC_GENERATOR(T)
#define YC_RECEIVER(T)
#define PASS_CANCELLATION() oracle::pass_cancellation()

#define yc_wait_until(...)                                                                         \
    while (!(__VA_ARGS__))                                                                         \
    oracle::suspend(YC_WAITING, 0)

#define ORACLE_PASTE(a, b) a##b
#define ORACLE_DEFER(line, ...)                                                                    \
    auto ORACLE_PASTE(statements, line) = [&] { __VA_ARGS__; };                                    \
    oracle::Deferred<decltype(ORACLE_PASTE(statements, line))> ORACLE_PASTE(deferred, line) {      \
        ORACLE_PASTE(statements, line)                                                             \
    }
#define yc_defer(...) ORACLE_DEFER(__LINE__, __VA_ARGS__)

#define yc_frame(function) oracle::Frame
#define yc_init(function, frame, ...)                                                              \
    auto blocking_body = [&] { return oracle::call(&function, __VA_ARGS__); };                     \
    (frame)->start(blocking_body)

#endif
