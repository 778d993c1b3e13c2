// Generators of int on C++20 coroutines, as lean as they can be written.
#pragma once

#include "workloads.h"

#include <coroutine>
#include <exception>

namespace cxx20 {

template <class Promise> class Owner {
public:
    using promise_type = Promise;
    using Handle = std::coroutine_handle<Promise>;

    explicit Owner(Promise &promise) : handle(Handle::from_promise(promise)) {}
    Owner(const Owner &) = delete;
    ~Owner() { handle.destroy(); }

    const Handle handle;
};

struct LazyPromise {
    static std::suspend_always initial_suspend() noexcept { return {}; }
    static std::suspend_always final_suspend() noexcept { return {}; }
    static void return_void() noexcept {}
    static void unhandled_exception() noexcept { std::terminate(); }
};

template <class Promise> struct FlatPromiseBase : LazyPromise { // NOLINT(bugprone-crtp-*)
    Promise &self() { return static_cast<Promise &>(*this); }
    Owner<Promise> get_return_object() { return Owner(self()); }
    std::suspend_always yield_value(int yielded) noexcept {
        value = yielded;
        return {};
    }
    void advance() { std::coroutine_handle<Promise>::from_promise(self()).resume(); }

    int value = 0;
};

struct FlatPromise : FlatPromiseBase<FlatPromise> {};

// `co_yield callee()` enters and leaves by symmetric transfer. The driver resumes the innermost.
struct NestingPromise : LazyPromise {
    using Handle = std::coroutine_handle<NestingPromise>;

    struct Enter : std::suspend_always {
        [[nodiscard]] Handle await_suspend(Handle caller) const noexcept {
            callee.promise().caller = caller;
            callee.promise().root = caller.promise().root;
            return caller.promise().root->innermost = callee;
        }
        Handle callee;
    };

    struct Leave : std::suspend_always {
        static std::coroutine_handle<> await_suspend(Handle finished) noexcept {
            const NestingPromise &promise = finished.promise();
            if (!promise.caller)
                return std::noop_coroutine();
            return promise.root->innermost = promise.caller;
        }
    };

    Owner<NestingPromise> get_return_object() { return Owner(*this); }
    static Leave final_suspend() noexcept { return {}; }
    static Enter yield_value(const Owner<NestingPromise> &callee) noexcept {
        return {{}, callee.handle};
    }
    [[nodiscard]] std::suspend_always yield_value(int yielded) const noexcept {
        root->value = yielded;
        return {};
    }
    void advance() const { innermost.resume(); }

    NestingPromise *root = this;
    Handle caller;
    Handle innermost = Handle::from_promise(*this);
    int value = 0;
};

using Generator = Owner<FlatPromise>;
using NestingGenerator = Owner<NestingPromise>;

template <class Promise> inline uint64_t sum_of(const Owner<Promise> &generator) {
    const auto handle = generator.handle;
    uint64_t sum = 0;
    for (handle.promise().advance(); !handle.done(); handle.promise().advance())
        sum += opaque(handle.promise().value);
    return sum;
}

Generator range(int low, int high);
NestingGenerator in_order(const struct node *node);
NestingGenerator descend(int depth, int count);

} // namespace cxx20
