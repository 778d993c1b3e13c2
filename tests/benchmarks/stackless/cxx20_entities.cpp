// The entities of entities.cpp, on a C++20 task that is as lean as one can be that awaits others.
#include "crowd_of.h"

#include <coroutine>
#include <exception>
#include <utility>

namespace {

// It is entered and left by symmetric transfer, and the driver resumes the innermost directly.
class Task {
public:
    struct promise_type;
    using Handle = std::coroutine_handle<promise_type>;

    struct Leave : std::suspend_always {
        static std::coroutine_handle<> await_suspend(Handle finished) noexcept {
            const promise_type &promise = finished.promise();
            if (!promise.caller)
                return std::noop_coroutine();
            return promise.root->innermost = promise.caller;
        }
    };
    struct promise_type {
        Task get_return_object() { return Task(Handle::from_promise(*this)); }
        static std::suspend_always initial_suspend() noexcept { return {}; }
        static Leave final_suspend() noexcept { return {}; }
        static void return_void() noexcept {}
        static void unhandled_exception() noexcept { std::terminate(); }

        promise_type *root = this;
        Handle caller;
        Handle innermost = Handle::from_promise(*this);
    };

    explicit Task(Handle handle) : handle_(handle) {}
    Task(Task &&other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
    ~Task() {
        if (handle_)
            handle_.destroy();
    }

    void resume() const {
        if (!handle_.done())
            handle_.promise().innermost.resume();
    }

    static bool await_ready() noexcept { return false; }
    [[nodiscard]] Handle await_suspend(Handle caller) const noexcept {
        handle_.promise().caller = caller;
        handle_.promise().root = caller.promise().root;
        return caller.promise().root->innermost = handle_;
    }
    static void await_resume() noexcept {}

private:
    Handle handle_;
};

struct Entity {
    virtual ~Entity() = default;
    virtual Task behave(uint64_t &steps) = 0;

    Task walk(int speed, uint64_t &steps) {
        for (int i = 0; i < 8; i++) {
            position += speed;
            steps++;
            co_await std::suspend_always();
        }
    }

    int position = 0;
};

template <int Speed> struct Flat : Entity {
    Task behave(uint64_t &steps) override {
        for (;;) {
            position += Speed;
            steps++;
            co_await std::suspend_always();
        }
    }
};

template <int Speed> struct Awaiting : Entity {
    Task behave(uint64_t &steps) override {
        for (;;)
            co_await walk(Speed, steps);
    }
};

} // namespace

std::unique_ptr<Crowd> cxx20_crowd(Behaviour behaviour, int size) {
    return make_crowd<Task, Entity, Flat, Awaiting>(behaviour, size);
}
