// One coroutine calling another. Each kind of call is a class without state, whose functions take
// the caller's context. They are templates, so that the callee may be defined further down.
#ifndef YIELDC_CXX_CALLS_HPP
#define YIELDC_CXX_CALLS_HPP

#include "definition.hpp"

namespace yc {
namespace impl {

template <class Inner, class Outer>
using passes_on = when<std::is_void<Inner>::value || std::is_same<Inner, Outer>::value>;

template <class Definition, class Context> void check_call() {
    static_assert(!std::is_same<Definition, not_lowered>::value,
                  "yieldc: this calls a function that was not lowered as a coroutine");
    static_assert(passes_on<typename Definition::yielded, typename Context::yielded>::value &&
                      passes_on<typename Definition::received, typename Context::received>::value,
                  "yieldc: a callee must yield and receive the same types as its caller, or none");
}

// A callee's frame when it comes from the allocator.
template <class Definition> struct allocated_frame {
    failure thrown;
    typename Definition::activation active;

    static yc_status step(void *pointer, yc_io *io) {
        allocated_frame &frame = *static_cast<allocated_frame *>(pointer);
        return frame.thrown.keep([&] { return Definition::step(frame.active, io); }, YC_DONE);
    }
    static void cancel(void *pointer) {
        Definition::step(static_cast<allocated_frame *>(pointer)->active, nullptr);
    }
    static const yc_type type;
};
template <class Definition>
const yc_type allocated_frame<Definition>::type = {"",
                                                   step,
                                                   cancel,
                                                   nullptr,
                                                   nullptr,
                                                   sizeof(allocated_frame),
                                                   alignof(allocated_frame),
                                                   0,
                                                   0,
                                                   0,
                                                   0,
                                                   0,
                                                   0,
                                                   0,
                                                   nullptr,
                                                   nullptr};

// A source makes callees' frames. It has their `type`, `open` to make one fresh, and `record_in`.
// This one is for a body in sight.
template <class Key> struct in_sight {
    using signature = typename Key::signature;

    static const yc_type *type() { return &allocated_frame<definition_of<Key>>::type; }
    static void open(void *memory) {
        auto *frame = ::new (memory) allocated_frame<definition_of<Key>>;
        frame->thrown.clear();
        definition_of<Key>::begin(frame->active);
    }
    static void *record_in(void *frame) {
        record<Key> *its = &static_cast<allocated_frame<definition_of<Key>> *>(frame)->active;
        return its;
    }
};

// What a file exports for a coroutine. The symbol's name holds a hash of the coroutine's types.
struct exported {
    const yc_type *(*type)();
    void (*open)(void *memory);
    void *(*record_in)(void *frame);
};

// The key may be private, so the body notes it under an Alias that is not.
template <unsigned long long Hash> struct alias {};
template <class Alias, class Key, std::size_t = sizeof(note<Alias, Key>)> void name_export() {}
template <class Alias, class Source = in_sight<noted<Alias, void>>> constexpr exported export_as() {
    return {Source::type, Source::open, Source::record_in};
}

// A key, and the source, of a coroutine in another C++ file.
template <class Pointer, class Yielded, class Received, const exported *Exported> struct elsewhere {
    using signature = signature_for<Pointer>;

    static const yc_type *type() { return Exported->type(); }
    static void open(void *memory) { Exported->open(memory); }
    static void *record_in(void *frame) { return Exported->record_in(frame); }
};

template <class Source, class Parameters = parameters_of<Source>> struct chain_call;
template <class Source, class... Parameters> struct chain_call<Source, list<Parameters...>> {
    template <class Slot>
    static yc_status push(yc_io *io, Slot &result, self_of<Source> *self,
                          std::remove_reference_t<Parameters> &...arguments) {
        void *frame = yc_push(io, Source::type());
        if (!frame)
            return YC_NO_MEMORY;
        Source::open(frame);
        record_in(frame).set(self, arguments...);
        record_in(frame).result().aim_at(result);
        return YC_CALLING;
    }

    template <class Slot> static void pop(yc_io *io, Slot &result) {
        void *frame = io->chain->innermost;
        failure &thrown = *static_cast<failure *>(frame);
        if (YC_EXPECT(thrown.happened(), 0)) {
            const std::exception_ptr exception = thrown.take();
            yc_pop(io, nullptr);
            std::rethrow_exception(exception);
        }
        const released release{io};
        record_in(frame).result().deliver(result);
    }

private:
    struct released {
        yc_io *io;

        ~released() { yc_pop(io, nullptr); }
    };

    static record<Source> &record_in(void *frame) {
        return *static_cast<record<Source> *>(Source::record_in(frame));
    }
};

// The same for a coroutine in a C file, whose frame takes its arguments through a function.
template <class Pointer, class Yielded, class Received, const yc_type *Type, class Setter,
          Setter Set>
struct in_c {
    using signature = signature_for<Pointer>;
};

template <class Pointer, class Yielded, class Received, const yc_type *Type, class Frame,
          class... Parameters, void (*Set)(Frame *, Parameters...), class Declared>
struct chain_call<in_c<Pointer, Yielded, Received, Type, void (*)(Frame *, Parameters...), Set>,
                  Declared> {
    template <class Slot>
    static yc_status push(yc_io *io, Slot & /*result*/, void * /*self*/, Parameters &...arguments) {
        void *frame = yc_push(io, Type);
        if (!frame)
            return YC_NO_MEMORY;
        Set(static_cast<Frame *>(frame), arguments...);
        return YC_CALLING;
    }

    template <class Slot> static void pop(yc_io *io, Slot &result) {
        result_record<typename signature_for<Pointer>::result> value;
        yc_pop(io, value.place());
        value.deliver(result);
    }
};

// The definition of a coroutine that is out of sight: it makes one call through the chain.
template <class Source, class Yielded, class Received> struct forwarding {
    using key = Source;
    using yielded = std::remove_cv_t<Yielded>;
    using received = std::remove_cv_t<Received>;
    using state = unsigned char;

    static constexpr needs measure() { return {0, 1, false, true, false}; }

    struct activation : state_field<state>, record<Source> {};

    static void begin(activation &frame) { frame.state = 0; }

    static yc_status step(activation &frame, yc_io *io) {
        const state at = std::exchange(frame.state, finished_state<state>());
        if (!io || at == finished_state<state>())
            return YC_DONE;
        result_slot result{frame.result().place()};
        if (at != 0) {
            chain_call<Source>::pop(io, result);
            return YC_DONE;
        }
        frame.state = 1;
        return frame.apply(
            [&](auto *self, auto &...arguments) {
                return chain_call<Source>::push(io, result, self, arguments...);
            },
            frame.get_self());
    }

private:
    struct result_slot {
        using type = result_of<Source>;
        using box = impl::box<type>;
        void *where;

        void *place() { return where; }
        completion<result_slot> built() { return {*this}; }
        void set_built() {}
    };
};

template <class Pointer, class Yielded, class Received, const exported *Exported>
struct definition_for<elsewhere<Pointer, Yielded, Received, Exported>>
    : tag<forwarding<elsewhere<Pointer, Yielded, Received, Exported>, Yielded, Received>> {};
template <class Pointer, class Yielded, class Received, const yc_type *Type, class Setter,
          Setter Set>
struct definition_for<in_c<Pointer, Yielded, Received, Type, Setter, Set>>
    : tag<forwarding<in_c<Pointer, Yielded, Received, Type, Setter, Set>, Yielded, Received>> {};

template <class Key> struct source_for : tag<in_sight<Key>> {};
template <class Pointer, class Yielded, class Received, const exported *Exported>
struct source_for<elsewhere<Pointer, Yielded, Received, Exported>>
    : tag<elsewhere<Pointer, Yielded, Received, Exported>> {};
template <class Pointer, class Yielded, class Received, const yc_type *Type, class Setter,
          Setter Set>
struct source_for<in_c<Pointer, Yielded, Received, Type, Setter, Set>>
    : tag<in_c<Pointer, Yielded, Received, Type, Setter, Set>> {};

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
template <class Key, class Caller, int Index>
struct allocated_call : starts<allocated_call<Key, Caller, Index>, Key> {
    static_assert(sizeof(note<part_of<Caller, Index>, extent<0, 0, 1, false, true>>) > 0, "");
    using chain = chain_call<typename source_for<Key>::type>;

    template <class Context, class Slot, class... Arguments>
    static yc_status begin(Context &context, Slot &result, self_of<Key> *self,
                           Arguments &...arguments) {
        check_call<definition_of<typename nth<0, list<Key, Context>>::type>, Context>();
        return chain::push(context.io(), result, self, arguments...);
    }
    template <class Context, class Slot> static void finish(Context &context, Slot &&result) {
        chain::pop(context.io(), result);
    }
};

template <class Key, std::size_t After> struct embedded_extent {
    using definition = definition_of<Key>;
    using activation = typename definition::activation;
    static constexpr std::size_t begin = aligned(After, alignof(activation));

    static constexpr needs measure() {
        needs all = definition::measure();
        all.size = begin + sizeof(activation);
        all.align = alignof(activation);
        return all;
    }
};

//     call::start(context, result, self, arguments...);
//     while ((status = call::step(context)) != YC_DONE) { suspend; if cancelled, call::cancel }
//     call::finish(context, result);
template <class Key, class Caller, std::size_t After, int Index>
struct embedded_call : starts<embedded_call<Key, Caller, After, Index>, Key> {
    static_assert(sizeof(note<part_of<Caller, Index>, embedded_extent<Key, After>>) > 0, "");

    template <class Context, class Slot, class... Arguments>
    static void begin(Context &context, Slot &result, self_of<Key> *self, Arguments &...arguments) {
        using definition = typename extent_for<Context>::definition;
        check_call<definition, Context>();
        auto &frame = *::new (place(context)) typename definition::activation;
        definition::begin(frame);
        frame.set(self, arguments...);
        frame.result().aim_at(result);
    }
    template <class Context> static yc_status step(Context &context) {
        using extent = extent_for<Context>;
        return extent::definition::step(*static_cast<typename extent::activation *>(place(context)),
                                        context.io());
    }
    template <class Context> static yc_status cancel(Context &context) { return step(context); }
    template <class Context, class Slot> static void finish(Context &context, Slot &&result) {
        static_cast<typename extent_for<Context>::activation *>(place(context))
            ->result()
            .deliver(result);
    }

private:
    template <class Context>
    using extent_for = embedded_extent<typename nth<0, list<Key, Context>>::type, After>;

    template <class Context> static void *place(Context &context) {
        return context.locals() + extent_for<Context>::begin;
    }
};

// A lowered callee of a coroutine on a stack. `start` returns when the call is over.
template <class Key> struct awaited_call : starts<awaited_call<Key>, Key> {
    template <class Context, class Slot, class... Arguments>
    static void begin(Context & /*context*/, Slot &result, self_of<Key> *self,
                      Arguments &...arguments) {
        using definition = definition_of<typename nth<0, list<Key, Context>>::type>;
        check_call<definition, Context>();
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

template <class Key, class Previous, int Index>
using embedded = embedded_call<Key, typename Previous::key, Previous::end, Index>;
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
        local<result, decltype(context), 0> value(context);
        awaited_call<Key>::begin(context, value, self, arguments...);
        return value.take();
    }
};

// A call of a function that suspends its stack, from a lowered coroutine. The whole call, as the
// user wrote it, is a lambda that runs on a fiber of its own. Its captures are read at once.
template <class Lambda, class Yielded, class Received> struct fiber_call {
    using signature = impl::signature<Lambda, decltype(std::declval<Lambda &>()())>;

    template <class Frame> void run(Frame &frame) {
        using result = typename signature::result;
        impl::store_result<result>(frame.result().place(), *frame.get_self(),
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

#endif
