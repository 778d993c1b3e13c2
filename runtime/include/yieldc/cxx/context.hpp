// What a coroutine's body suspends through: `context` if it is lowered, or else `stack_context`.
// Generated code calls it `yc_ctx`. On line 7 of a lowered body, `yc_yield(i);` becomes
//
//     yc_ctx.put(i); return yc_ctx.suspend(7, YC_VALUE);
//     case 7: if (yc_ctx.cancelled()) return YC_DONE;
//
// and on a stack it becomes `yc_ctx.yield(i);`, which returns when the coroutine is resumed.
#ifndef YIELDC_CXX_CONTEXT_HPP
#define YIELDC_CXX_CONTEXT_HPP

#include "../detail/arms.h"
#include "record.hpp"
#include "slots.hpp"

namespace yc {
namespace impl {

// A step returns this to have a generator that it names run next. Drivers never see it.
constexpr yc_status delegating = static_cast<yc_status>(YC_CALLING + 1);
// And this to be run again from its start.
constexpr yc_status restarting = static_cast<yc_status>(YC_CALLING + 2);

template <class T>
inline void assign_plain(void *to, const T &value, when<true> /*is_assignable*/) {
    *static_cast<T *>(to) = value;
}
template <class T>
inline void assign_plain(void *to, const T &value, when<false> /*is_assignable*/) {
    ::new (to) T(value);
}

// io->out is the driver's own variable if T is plain, and otherwise a wire.
template <class T> inline void write_output(void *out, const T &value, when<true> /*is_plain*/) {
    impl::assign_plain(out, value, std::is_trivially_copy_assignable<T>());
}
template <class T>
inline void write_output(void *out, std::remove_reference_t<T> &value, when<false> /*is_plain*/) {
    static_cast<wire<T> *>(out)->set(value);
}

// The same for io->input. The driver's frame holds a value that is not plain until it is taken.
template <class T, class Target>
inline void read_input(void *input, Target &target, when<true> /*is_plain*/) {
    target = *static_cast<const T *>(input);
}
template <class T, class Target>
inline void read_input(void *input, Target &target, when<false> /*is_plain*/) {
    struct taken {
        room<T> &value;
        ~taken() { value.destroy(); }
    } sent{**static_cast<room<T> **>(input)};
    target = static_cast<T &&>(sent.value.get().value);
}

template <class Yielded, class Received> class values_context {
public:
    using yielded = Yielded;
    using received = Received;
    static constexpr std::size_t end = 0;

    explicit values_context(yc_io *io) noexcept : io_(io) {}

    yc_io *io() const noexcept { return io_; }

    // The value must last until the step is resumed, unless it is plain.
    template <class T> void offer(T &value) {
        if (YC_EXPECT(io_->out != nullptr, 1))
            impl::write_output<Yielded>(io_->out, value, when<is_plain<Yielded>::value>());
    }
    template <class T = Yielded> void put(typename tag<T>::type value) { offer(value); }

    bool starved() const { return yc_starved(io_); }
    template <class Target> bool take(Target &&target) {
        if (!yc_has_input(io_))
            return false;
        impl::read_input<Received>(yc_take_input(io_), *target, when<is_plain<Received>::value>());
        return true;
    }

private:
    yc_io *io_;
};

// The part of a context that is the same for all coroutines with these types. Slots and calls take
// only this, so that one instantiation of each serves them all.
template <class Yielded, class Received, class State>
class step_context : public values_context<Yielded, Received> {
public:
    using state = State;

    // A null `io` cancels the coroutine.
    step_context(State at, State &stored, unsigned char *locals, yc_io *io) noexcept
        : values_context<Yielded, Received>(io), stored_(&stored), locals_(locals), at_(at) {}

    // The state that the step is on its way to, or 0 once it runs the user's code.
    State resuming_at() const noexcept { return at_; }
    bool fresh() const noexcept { return at_ == 0; }
    unsigned char *locals() const noexcept { return locals_; }
    void *frame() const noexcept { return stored_; } // which begins with the state
    // For a new slot to watch. It is false anyway, which a step that is not inlined can't tell.
    const bool &suspending() noexcept { return suspending_ = false; }

    yc_status suspend(State where, yc_status status) noexcept {
        *stored_ = where;
        suspending_ = true;
        return status;
    }
    // Called at the resume point. If true, the step returns, and its slots destroy their objects.
    bool cancelled() noexcept {
        at_ = 0;
        return YC_EXPECT(this->io() == nullptr, 0);
    }

private:
    State *stored_;
    unsigned char *locals_;
    State at_;
    bool suspending_ = false;
};

template <class T> void build_from_braces(void *place) {
    ::new (place) box<T>{};
}
template <> inline void build_from_braces<void>(void * /*place*/) {}

// Where a body builds what it returns.
template <class Result> class result_slot : public slot_access<result_slot<Result>, Result> {
public:
    explicit result_slot(void *place) noexcept : place_(place) {}

    void *place() noexcept { return place_; }
    completion<result_slot> built() noexcept { return {*this}; }
    void set_built() noexcept {}
    // For a result whose type may be void.
    template <class Value> void give(Value value) {
        impl::store_result<Result>(place_, value, when<std::is_void<Result>::value>());
    }
    // For a task's `return {};`.
    yc_status finish_with_braces() {
        impl::build_from_braces<Result>(place_);
        return YC_DONE;
    }
    // At the closing brace, where there may be no result to give.
    yc_status finish() noexcept {
        if (!std::is_void<Result>::value)
            __builtin_trap();
        return YC_DONE;
    }

private:
    void *place_;
};

// Says that the body has YC_COPIED_STEP: see first_step.hpp.
constexpr bool copied = true;

// Made anew for each step. It is also the slot of the result.
template <class Key, class Yielded, class Received, class State, State Finished,
          bool IsCopied = false>
class context : public result_slot<result_of<Key>>,
                public step_context<std::remove_cv_t<Yielded>, std::remove_cv_t<Received>, State> {
    using step = step_context<std::remove_cv_t<Yielded>, std::remove_cv_t<Received>, State>;

public:
    using key = Key;
    using step::take;

    static constexpr State finished = Finished;
    static constexpr bool is_copied = IsCopied;

    YC_INLINED context(State at, State &stored, unsigned char *locals, void *result,
                       yc_io *io) noexcept
        : result_slot<result_of<Key>>(result), step(at, stored, locals, io) {}
};

// A text that differs from type to type, without RTTI.
template <class T> const char *name_of_type() {
    return std::is_void<T>::value ? nullptr : __PRETTY_FUNCTION__;
}

template <class Yielded, class Received> yc_io *require_stack(const char *where) {
    yc_stackful_require(name_of_type<Yielded>(), name_of_type<Received>(), where);
    return yc_stackful_io();
}

template <class Yielded, class Received>
class stack_context : public values_context<std::remove_cv_t<Yielded>, std::remove_cv_t<Received>> {
    using values = values_context<std::remove_cv_t<Yielded>, std::remove_cv_t<Received>>;

public:
    using key = on_stack;

    explicit stack_context(const char *where)
        : values(require_stack<typename values::yielded, typename values::received>(where)) {}

    static constexpr bool fresh() { return true; }
    void suspend(yc_status status) { yc_stackful_suspend(status); }

    // The forms as calls, for an expression that stays in one piece.
    void yield() { suspend(YC_YIELDED); }
    template <class T = Yielded> void yield(typename tag<T>::type value) {
        const guarded<T> guard(value);
        this->offer(value);
        suspend(YC_VALUE);
    }
    template <class Target> bool receive(Target &&target) {
        while (this->starved())
            suspend(YC_NEEDS_INPUT);
        return this->take(target);
    }
    template <class Condition> void wait_until(Condition condition) {
        while (!condition())
            suspend(yc_poll_later());
    }
};

// Stands first in a handler that suspends, so that cancelling frees the exception in its turn.
class handler_guard {
public:
    handler_guard() : guard_(yc_stackful_end_handler, nullptr) {}

private:
    on_cancel<true> guard_;
};

} // namespace impl
} // namespace yc

#endif
