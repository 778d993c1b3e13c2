// A stackful coroutine over a lambda, driven the way that generated code drives one.
#pragma once

#include "support.h"

class Coroutine {
public:
    using Body = std::function<long()>;

    // The frame holds the arguments and the result.
    struct Frame {
        yc_stackful *self;
        const Body *body;
        long result;
    };

    // `Function` stands for the coroutine's function: each has a type, and so stacks, of its own.
    template <int Function = 0> static const yc_stackful_type &type(StackKind kind) {
        static const yc_stackful_type types[] = {describe(false), describe(true)};
        return types[kind == StackKind::own ? 1 : 0];
    }

    Coroutine(const yc_stackful_type &type, Body body)
        : type_(type), body_(std::make_unique<Body>(std::move(body))),
          frame_{nullptr, body_.get(), 0} {}
    Coroutine(const Coroutine &) = delete;
    ~Coroutine() { destroy(); }

    yc_status next(int *out = nullptr) {
        yc_io io{out, &input_, &inbox, nullptr};
        return yc_stackful_step(&frame_.self, &type_, &frame_, &io);
    }

    void send(int value) {
        input_ = value;
        inbox.full = 1;
    }

    void destroy() { yc_stackful_cancel(&frame_.self); }
    [[nodiscard]] const Frame &frame() const { return frame_; }

    yc_inbox inbox{};

private:
    static yc_stackful_type describe(bool private_stack) {
        yc_stackful_type type{};
        type.entry = [](void *pointer) -> void * {
            auto &frame = *static_cast<Frame *>(pointer);
            frame.result = (*frame.body)();
            return nullptr;
        };
        type.private_stack = private_stack;
        type.frame_size = sizeof(Frame);
        type.frame_align = alignof(Frame);
        type.result_offset = offsetof(Frame, result);
        type.result_size = sizeof(long);
        type.yielded = type.received = "int";
        type.yielded_size = type.received_size = sizeof(int);
        type.yielded_align = type.received_align = alignof(int);
        return type;
    }

    const yc_stackful_type &type_;
    std::unique_ptr<Body> body_;
    Frame frame_;
    int input_ = 0;
};

inline void yield_value(int value) {
    *static_cast<int *>(yc_stackful_io()->out) = value;
    yc_stackful_suspend(YC_VALUE);
}

inline bool receive(int &value) {
    yc_io *io = yc_stackful_io();
    while (yc_starved(io))
        yc_stackful_suspend(YC_NEEDS_INPUT);
    if (!yc_has_input(io))
        return false;
    value = *static_cast<int *>(yc_take_input(io));
    return true;
}

// A guard over a lambda, for the rest of a block.
template <typename Action> class Guard {
public:
    explicit Guard(Action action) : action_(action) {
        yc_guard_enter(&guard_, [](void *self) { static_cast<Guard *>(self)->action_(); }, this);
    }
    Guard(const Guard &) = delete;
    ~Guard() { yc_guard_leave(&guard_); }

private:
    Action action_;
    yc_guard guard_;
};
