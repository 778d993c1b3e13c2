// One coroutine calling another. `total += count(3);` becomes, with the callee's frame *embedded*
// in the caller's:
//
//     using yc_at_yc_result = tracked<long, decltype(yc_ctx), 0>;
//     YC_SLOT(yc_result, yc_ctx);
//     using yc_call = embedded<YC_KEY(count), yc_at_yc_result, 1>;
//     yc_call::start(yc_call::after, yc_ctx, yc_result, nullptr, 3);
//     YC_WHILE_SUSPENDED(yc_call, yc_last) { ...suspend with yc_last... }
//     yc_call::finish(yc_call::after, yc_ctx, yc_result);
//     total += yc_result.take();
//
// Each kind of call is a class without state. Its functions are compiled late, so the callee may be
// defined further down. They depend on the callee but not on the place of the call, which is why
// that is an argument: a thousand calls of one coroutine then share one `step`.
#ifndef YIELDC_CXX_CALLS_HPP
#define YIELDC_CXX_CALLS_HPP

#include "chain.hpp"
#include "first_step.hpp"

namespace yc {
namespace impl {

template <class Inner, class Outer>
using passes_on = when<std::is_void<Inner>::value || std::is_same<Inner, Outer>::value>;

template <class Yielded, class Received, class Context> struct fits_caller {
    static_assert(passes_on<Yielded, typename Context::yielded>::value &&
                      passes_on<Received, typename Context::received>::value,
                  "yieldc: a callee must yield and receive the same types as its caller, or none");
};

template <class Definition, class Context>
struct checked_call
    : fits_caller<typename Definition::yielded, typename Definition::received, Context> {
    using type = Definition;
};
template <class Context> struct checked_call<not_lowered, Context> {
    static_assert(
        sizeof(Context) == 0,
        "yieldc: this calls a function that was not lowered as a coroutine. A header takes a "
        "dependent member for one if any coroutine there has its name; rename that");
};
// The definition of a callee that fits its caller.
template <class Key, class Context>
using callee = typename checked_call<definition_of<Key>, Context>::type;

// Gives a call its `start`, which takes the arguments one by one or in a bundle.
template <class Call, class Key, class Parameters = parameters_of<Key>> struct starts;
template <class Call, class Key, class... Parameters>
struct starts<Call, Key, list<Parameters...>> {
    template <class Context, class Slot>
    static auto start(Context &context, Slot &&result, self_of<Key> *self,
                      passed<Parameters>... arguments) {
        return Call::begin(context, result, self, arguments...);
    }

    template <class Context, class Slot, class Bundle>
    static auto start_with(Context &context, Slot &&result, self_of<Key> *self, Bundle &bundle) {
        record<Key> arguments;
        bundle.fill(arguments, self);
        return arguments.apply(
            [&](auto *object, auto &...each) {
                return Call::begin(context, result, object, each...);
            },
            self);
    }
};

//     return context.suspend(line, call::start(context, result, self, arguments...));
//     resume: call::finish(context, result);
template <class Key> struct allocated_calls : starts<allocated_calls<Key>, Key> {
    using chain = chain_call<typename source_for<Key>::type>;

    template <class... Values, class Slot, class... Arguments>
    static yc_status begin(values_context<Values...> &context, Slot &result, self_of<Key> *self,
                           Arguments &...arguments) {
        static_assert(sizeof(callee<Key, values_context<Values...>> *), "");
        return chain::push(context.io(), result, self, arguments...);
    }
    template <class... Values, class Slot>
    YC_INLINED static void finish(values_context<Values...> &context, Slot &&result) {
        chain::pop(context.io(), result);
    }
};

template <class Key, class Caller, int Index> struct allocated_call : allocated_calls<Key> {
    static_assert(note<part_of<Caller, Index>, no_bytes<may::allocate>>::is_taken, "");
};

template <std::size_t Align>
YC_INLINED inline void *place_for(unsigned char *locals, std::size_t after) noexcept {
    return locals + ((after + Align - 1) & ~(Align - 1));
}

template <class Key, std::size_t After> struct embedded_extent {
    using activation = typename definition_of<Key>::activation;
    using object = activation;
    static constexpr std::size_t align = alignof(activation);
    static constexpr std::size_t begin = aligned(After, align);
    static constexpr std::size_t end = begin + sizeof(activation);
    static constexpr unsigned actions = definition_of<Key>::measure().actions;
};

//     call::start(call::after, context, result, self, arguments...);
//     YC_WHILE_SUSPENDED(call, status) { suspend }
//     call::finish(call::after, context, result);
// Once the context is cancelled, `step` cancels the callee.
template <class Key, class Parameters = parameters_of<Key>> struct embedded_calls;
template <class Key, class... Parameters> struct embedded_calls<Key, list<Parameters...>> {
    template <class... Context, class Slot>
    YC_INLINED static void start(std::size_t after, step_context<Context...> &context,
                                 Slot &&result, self_of<Key> *self,
                                 passed<Parameters>... arguments) {
        using definition = callee<Key, step_context<Context...>>;
        using activation = typename definition::activation;
        if (!context.io())
            __builtin_unreachable(); // a step that is being cancelled starts no call
        auto &frame = *::new (place_for<alignof(activation)>(context.locals(), after)) activation;
        definition::begin(frame);
        frame.set(self, arguments...);
        frame.result().aim_at(result);
    }
    template <class Context, class Slot, class Bundle>
    static void start_with(std::size_t after, Context &context, Slot &&result, self_of<Key> *self,
                           Bundle &bundle) {
        record<Key> arguments;
        bundle.fill(arguments, self);
        arguments.apply(
            [&](auto *object, auto &...each) {
                start(after, context, result, object, static_cast<passed<Parameters>>(each)...);
            },
            self);
    }
    template <class... Context>
    YC_INLINED static yc_status first_step(std::size_t after, step_context<Context...> &context) {
        using activation = typename definition_of<Key>::activation;
        void *frame = place_for<alignof(activation)>(context.locals(), after);
        return first_stepper<definition_of<Key>>::step(*static_cast<activation *>(frame),
                                                       context.io());
    }
    template <class... Context>
    YC_INLINED static yc_status step(std::size_t after, step_context<Context...> &context) {
        using activation = typename definition_of<Key>::activation;
        auto &frame =
            *static_cast<activation *>(place_for<alignof(activation)>(context.locals(), after));
        if (frame.state == definition_of<Key>::finished())
            __builtin_unreachable(); // its caller has moved on by then
        return definition_of<Key>::step(frame, context.io());
    }
    template <class... Context, class Slot>
    YC_INLINED static void finish(std::size_t after, step_context<Context...> &context,
                                  Slot &&result) {
        using activation = typename definition_of<Key>::activation;
        void *frame = place_for<alignof(activation)>(context.locals(), after);
        static_cast<activation *>(frame)->result().deliver(result);
    }
};

template <class Key, class Caller, std::size_t After, int Index>
struct embedded_call : embedded_calls<Key> {
    static_assert(note<part_of<Caller, Index>, embedded_extent<Key, After>>::is_taken, "");
    static constexpr std::size_t after = After;
};

// A tail call of the coroutine itself. It gives its own frame the new arguments.
//     return call::start(context, result, self, arguments...);
template <class Key, class Previous, int Index>
struct restart : starts<restart<Key, Previous, Index>, Key> {
    static_assert(note<part_of<typename Previous::key, Index>, no_bytes<may::restart>>::is_taken,
                  "");

    template <class Context, class Slot, class... Arguments>
    static yc_status begin(Context &context, Slot & /*result*/, self_of<Key> *self,
                           Arguments &...arguments) {
        using activation = typename definition_of<typename Context::key>::activation;
        auto *state = static_cast<state_field<typename Context::state> *>(context.frame());
        static_cast<activation *>(state)->set(self, arguments...);
        return restarting;
    }
};

// A lowered callee of a coroutine on a stack. `start` returns when the call is over.
template <class Key> struct awaited_call : starts<awaited_call<Key>, Key> {
    template <class Context, class Slot, class... Arguments>
    static void begin(Context & /*context*/, Slot &result, self_of<Key> *self,
                      Arguments &...arguments) {
        using definition = callee<Key, Context>;
        allocated_frame<definition> frame;
        frame.thrown.clear();
        definition::begin(frame.active);
        frame.active.set(self, arguments...);
        frame.active.result().aim_at(result);
        yc_stackful_await(&allocated_frame<definition>::type, &frame, nullptr);
        frame.thrown.rethrow();
        frame.active.result().deliver(result);
    }
};

template <class Key, class Previous, int Index> struct place_embedded {
    using type = embedded_call<Key, typename Previous::key, Previous::end, Index>;
};
template <class Key, class Previous, int Index>
using embedded = typename place_embedded<Key, Previous, Index>::type;
template <class Key, class Previous, int Index>
using allocated = allocated_call<Key, typename Previous::key, Index>;

// A lowered coroutine as an ordinary function, for a stackful coroutine or its callbacks to call.
template <class Key, class Parameters = parameters_of<Key>> struct blocking;
template <class Key, class... Parameters> struct blocking<Key, list<Parameters...>> {
    using result = result_of<Key>;

    static result function(Parameters... arguments) { return run(nullptr, arguments...); }
    static result member(self_of<Key> *self, Parameters... arguments) {
        return run(self, arguments...);
    }

private:
    static result run(self_of<Key> *self, std::remove_reference_t<Parameters> &...arguments) {
        using definition = definition_of<Key>;
        stack_context<typename definition::yielded, typename definition::received> context(
            __PRETTY_FUNCTION__);
        const guarded<Parameters...> guard(arguments...);
        stack_slot<result, true, 1> value(context, 0);
        awaited_call<Key>::begin(context, value, self, arguments...);
        return value.take();
    }
};

// A call of a function that suspends its stack, from a lowered coroutine. The whole call, as the
// user wrote it, is a lambda that runs on a fiber of its own. Its captures are read at once.
template <class Lambda, class Yielded, class Received> struct fiber_call {
    using signature = impl::signature<void, decltype(std::declval<Lambda &>()()), Lambda>;

    template <class Frame> void work(Frame &frame) {
        using result = typename signature::result;
        impl::store_result<result>(frame.result().place(), member_at<0>(frame).get(),
                                   when<std::is_void<result>::value>());
    }
};
template <class Lambda, class Yielded, class Received>
struct definition_for<fiber_call<Lambda, Yielded, Received>>
    : tag<on_fiber<fiber_call<Lambda, Yielded, Received>, Yielded, Received, false,
                   fiber_call<Lambda, Yielded, Received>>> {};

template <class Lambda, class Context>
using on_own_stack = fiber_call<Lambda, typename Context::yielded, typename Context::received>;

} // namespace impl
} // namespace yc

// Steps an embedded call until it is done. The loop's body runs each time that it has suspended.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names
#if YC_HAS_FIRST_STEPS
#define YC_WHILE_SUSPENDED(call, status)                                                           \
    for (status = call::first_step(call::after, yc_ctx); YC_EXPECT(status != YC_DONE, 0);          \
         status = call::step(call::after, yc_ctx))
#else
#define YC_WHILE_SUSPENDED(call, status)                                                           \
    while ((status = call::step(call::after, yc_ctx)) != YC_DONE)
#endif
// NOLINTEND(bugprone-macro-parentheses)

#endif
