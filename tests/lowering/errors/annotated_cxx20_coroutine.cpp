// flags: -std=c++20
#include <coroutine>
#include <yieldc.h>

struct Task {
    struct promise_type {
        Task get_return_object();
        std::suspend_never initial_suspend();
        std::suspend_never final_suspend() noexcept;
        void return_void();
        void unhandled_exception();
    };
};

// error: a C\+\+20 coroutine can't be a coroutine
YC_COROUTINE Task task() {
    yc_yield();
    co_return;
}
