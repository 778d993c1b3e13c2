// A *definition* says how one coroutine runs, on whichever engine. It has:
//
//     activation     its frame, which begins with the state and then the `record`
//     measure()      what that frame needs
//     begin(a)       makes it fresh
//     step(a, io)    runs it to its next suspension; with a null `io`, cancels it
//
// A lowered function is never called. It exists so that the compiler sees this:
//
//     void count(int yc_limit) {
//         using yc_context = context<YC_KEY(count), int, void, unsigned char, 1>;
//         auto yc_step = [](yc_context yc_ctx, int limit) -> yc_status { ...the body... };
//         define<yc_context, 1>(yc_step);
//     }
//
// `define` notes `lowered<yc_context, 1, decltype(yc_step)>` as the definition of that key, where 1
// is the number of parts that the body has noted; see notes.hpp. A stackful one gets `on_fiber`.
#ifndef YIELDC_CXX_DEFINITION_HPP
#define YIELDC_CXX_DEFINITION_HPP

#include "../detail/unlowered.h"
#include "context.hpp"
#include "description.hpp"

#include <initializer_list>

namespace yc {
namespace impl {

struct not_lowered {};

template <class Key> struct definition_for {
    using type = noted<Key, not_lowered>;
};
// Not to be named where it is needed at once, unless the coroutine's body is known to come earlier.
template <class Key> using definition_of = typename definition_for<Key>::type;

// The states of a frame whose work goes on elsewhere, as on a fiber: 0 at the start, and then 1.
struct outer_states {
    using state = unsigned char;

    static constexpr state finished() { return 2; }
};

constexpr needs combine(std::initializer_list<needs> parts) {
    needs all{0, 1, may::do_nothing};
    for (const needs &part : parts)
        all = {larger(all.size, part.size), larger(all.align, part.align),
               all.actions | part.actions};
    return all;
}
template <class... Extents>
constexpr needs needs_of_extents = combine({{Extents::end, Extents::align, Extents::actions}...});

// A branch that `if constexpr` discards takes no notes.
template <class Key, int Index>
using extent_of = noted<part_of<Key, Index>, no_bytes<may::do_nothing>>;

// A variable is worked out once. A constexpr function would measure each callee again at each call,
// which is exponential in the depth of the calls.
template <class Key, class Indices> constexpr needs needs_of_parts{};
template <class Key, int... Index>
constexpr needs needs_of_parts<Key, std::integer_sequence<int, Index...>> =
    needs_of_extents<extent_of<Key, Index>...>;

template <class Key, int... Index>
described_with<label_of<Key>, extent_of<Key, Index>...>
    description_of(std::integer_sequence<int, Index...>); // only declared

template <std::size_t Size, std::size_t Align> struct local_bytes {
    alignas(Align) unsigned char bytes[Size];

    unsigned char *locals() { return bytes; }
};
template <std::size_t Align> struct local_bytes<0, Align> {
    unsigned char *locals() { return reinterpret_cast<unsigned char *>(this); }
};

template <class State> struct state_field {
    State state;
};

template <class State, State Finished> struct numbered_states {
    using state = State;

    static constexpr State finished() noexcept { return Finished; }
    static void begin(state_field<State> &frame) noexcept { frame.state = 0; }
};

// The body is a lambda inside the user's function, where every name keeps its meaning. It captures
// `this` or nothing, so it can be made from the object's address without calling that function.
// Only a lambda in the user's own lambda captures more, and is kept in the frame.
using room_for_this = room<const void *>;
struct remade_body {
    template <class Body> void keep(const Body & /*body*/) {}
    static void *body(room_for_this &made, const void *self) noexcept {
        __builtin_memcpy(made.bytes, &self, sizeof self);
        return made.bytes;
    }
};
template <class Body> struct kept_body {
    room<Body> kept;

    void keep(const Body &body) { ::new (kept.place()) Body(body); }
    void *body(room_for_this & /*made*/, const void * /*self*/) { return kept.place(); }
};

template <class Key, class Body> struct body_field_for {
    static_assert(__is_empty(Body) || sizeof(Body) == sizeof(void *), "");
    using type = remade_body;
};
template <class Unique, class... Parameters, class Body>
struct body_field_for<unnamed<Unique, void, Parameters...>, Body> : tag<kept_body<Body>> {};
template <class Task, class Unnamed, class Body>
struct body_field_for<unnamed_task<Task, Unnamed>, Body> : body_field_for<Unnamed, Body> {};
template <class Key, class Body> using body_field = typename body_field_for<Key, Body>::type;

// Noted for a coroutine that a body in sight, usually its own, calls with an allocated frame.
template <class Key> struct allocated_call_of {};

template <class Definition, bool Allocates = Definition::measure().allocates()>
constexpr bool recurses = false;
template <class Definition>
constexpr bool recurses<Definition, true> =
    noted<allocated_call_of<typename Definition::key>, when<false>>::value;

template <class Definition, bool Recurses = recurses<Definition>> struct stepper;

template <class Context, int Parts, class Body>
struct lowered : numbered_states<typename Context::state, Context::finished> {
    using key = typename Context::key;
    using yielded = typename Context::yielded;
    using received = typename Context::received;
    using state = typename Context::state;

    static constexpr needs measure() {
        return needs_of_parts<key, std::make_integer_sequence<int, Parts>>;
    }

    struct activation : state_field<state>,
                        record<key>,
                        body_field<key, Body>,
                        local_bytes<measure().size, measure().align>,
                        decltype(description_of<key>(std::make_integer_sequence<int, Parts>())) {};

    YC_INLINED static yc_status step(activation &frame, yc_io *io) {
        using runner = std::conditional_t<recurses<lowered>, stepper<lowered>, lowered>;
        return runner::run_body(frame, io, typename record<key>::indices());
    }

    // Given `frame.state`, GCC takes whatever later shares its address for one byte, and warns.
    YC_INLINED static state &state_of(activation &frame) noexcept {
        return *reinterpret_cast<state *>(&frame);
    }

    // It counts as finished while it runs, so that a return or an exception has nothing to record.
    template <std::size_t... I>
    static yc_status run_body(activation &frame, yc_io *io, std::index_sequence<I...>) {
        const state at = frame.state;
        if (YC_EXPECT(at == Context::finished, 0))
            return YC_DONE;
        frame.state = Context::finished;
        if (when<measure().cleans()>::value ? YC_EXPECT(!io, 0) && at == 0 : !io)
            return YC_DONE;
        record<key> &arguments = frame;
        for (state from = at;; from = 0) {
            room_for_this made;
            const yc_status status = (*static_cast<Body *>(frame.body(made, arguments.get_self())))(
                Context(from, state_of(frame), frame.locals(), arguments.result().place(), io),
                impl::member_at<I>(arguments).get()...);
            if (!when<measure().restarts()>::value || status != restarting)
                return status;
        }
    }
};

// Runs Work::work(record) on a fiber, which gets a copy of the record and gives back the result.
template <class Key, class Yielded, class Received, bool MayShare, class Work>
struct on_fiber : outer_states {
    using key = Key;
    using yielded = std::remove_cv_t<Yielded>;
    using received = std::remove_cv_t<Received>;

    static constexpr needs measure() { return {0, 1, may::clean_up}; }

    struct activation : state_field<state>, record<Key>, Work, described<label_of<Key>> {
        failure thrown;
        yc_stackful *fiber;
    };

    static void begin(activation &frame) {
        frame.state = 0;
        frame.thrown.clear();
        frame.fiber = nullptr;
    }

    static yc_status step(activation &frame, yc_io *io) {
        if (frame.state == finished())
            return YC_DONE;
        if (!io) {
            if (std::exchange(frame.state, finished()) != 0)
                yc_stackful_cancel(&frame.fiber);
            return YC_DONE;
        }
        frame.state = 1;
        room<activation> remains;
        const yc_status status =
            yc_stackful_step_or_outlive(&frame.fiber, &description(), &frame, io, remains.place());
        if (YC_EXPECT(status == YC_OUTLIVED, 0)) {
            remains.get().value.thrown.rethrow();
            return YC_DONE;
        }
        if (status == YC_DONE) {
            frame.state = finished();
            frame.thrown.rethrow();
        }
        return status;
    }

private:
    template <class T> static constexpr std::size_t size_of_wire() {
        return std::is_void<T>::value ? 0 : sizeof(wire<T>);
    }

    template <class... Parameters> static constexpr bool is_self_contained(list<Parameters...>) {
        bool all = is_plain<yielded>::value && is_plain<received>::value &&
                   !is_built_in_place<result_of<Key>>::value;
        (void)in_order{0, (all = all && !is_built_in_place<Parameters>::value, 0)...};
        return all;
    }

    static void *enter(void *copy) {
        activation &frame = *static_cast<activation *>(copy);
        frame.thrown.keep([&] { return frame.work(frame), true; }, false);
        return nullptr;
    }

    // All that precedes `fiber` counts as the result, and is copied back.
    static const yc_stackful_type &description() {
        static const yc_stackful_type type = {enter,
                                              !MayShare || !is_self_contained(parameters_of<Key>()),
                                              sizeof(activation),
                                              alignof(activation),
                                              0,
                                              offsetof(activation, fiber),
                                              name_of_type<yielded>(),
                                              size_of_wire<yielded>(),
                                              alignof(wire<yielded>),
                                              name_of_type<received>(),
                                              size_of_wire<received>(),
                                              alignof(wire<received>)};
        return type;
    }
};

// Work that calls a function which kept its form.
template <class Function, class Parameters = parameters_of<Function>> struct call_of;
template <class Function, class... Parameters> struct call_of<Function, list<Parameters...>> {
    using object_type = typename Function::signature::qualified_self;
    using returned = result_of<Function>;

    template <class Self>
    static returned call(Self * /*object*/, when<true> /*is_free*/,
                         std::remove_reference_t<Parameters> &...arguments) {
        return Function::address()(static_cast<Parameters &&>(arguments)...);
    }
    template <class Self>
    static returned call(Self *object, when<false> /*is_free*/,
                         std::remove_reference_t<Parameters> &...arguments) {
        return (static_cast<std::conditional_t<std::is_rvalue_reference<object_type>::value,
                                               Self &&, Self &>>(*object).*
                Function::address())(static_cast<Parameters &&>(arguments)...);
    }

    template <class Frame> void work(Frame &frame) {
        auto whole = [&]() -> returned {
            return frame.apply(
                [](auto *object, std::remove_reference_t<Parameters> &...arguments) -> returned {
                    return call_of::call(object, when<std::is_void<object_type>::value>(),
                                         arguments...);
                },
                frame.get_self());
        };
        impl::store_result<returned>(frame.result().place(), whole,
                                     when<std::is_void<returned>::value>());
    }
};

// Work that runs the body of a generator or a task.
template <class Key, class Body> struct run_of : body_field<Key, Body> {
    template <class Frame> void work(Frame &frame) {
        room_for_this made;
        auto whole = [&]() -> decltype(auto) {
            return frame.apply(*static_cast<Body *>(this->body(made, frame.get_self())),
                               on_stack());
        };
        impl::store_result<result_of<Key>>(frame.result().place(), whole,
                                           when<std::is_void<result_of<Key>>::value>());
    }
};

// Keys that carry their definitions, for coroutines whose bodies take no note where they are used.

template <class Function, class Yielded, class Received, bool MayShare>
struct stackful : Function {};
template <class Function, class Yielded, class Received, bool MayShare>
struct definition_for<stackful<Function, Yielded, Received, MayShare>>
    : tag<on_fiber<Function, Yielded, Received, MayShare, call_of<Function>>> {};

// The statements that end a definition's function.

template <class Context, int Parts, class Body,
          bool = note<typename Context::key, lowered<Context, Parts, Body>>::is_taken>
void define(const Body & /*body*/) {}

// Works out a frame now, while its callees' are known. Left to the first caller that needs it, a
// long chain of calls would nest more instantiations than a compiler allows.
template <class Alias, std::size_t = sizeof(typename definition_of<noted<Alias, void>>::activation)>
void lay_out() {}

[[noreturn]] inline void not_callable() {
    __builtin_trap();
}

template <class Key, class Yielded, class Received, bool MayShare, class Body,
          bool = note<Key, on_fiber<Key, Yielded, Received, MayShare, run_of<Key, Body>>>::is_taken>
void define_on_stack(const Body & /*body*/) {}

template <
    class Function, class Yielded, class Received, bool MayShare,
    bool = note<Function, definition_of<stackful<Function, Yielded, Received, MayShare>>>::is_taken>
void define_call() {}

} // namespace impl
} // namespace yc

// For a function whose body has become a step. The refusal of a call is lost if the call is
// inlined. GCC warns of `noinline` on an inline function, so there the function's end refuses to be
// compiled. That can't serve a template, which may be instantiated explicitly; nor Clang, which
// compiles a function for the sake of debug information.
#define YC_REFUSE_CALL YC_REFUSE("this coroutine is called from code that yieldc has not lowered")
#define YC_TEMPLATE_NOT_CALLABLE __attribute__((noinline)) YC_REFUSE_CALL
#ifdef __clang__
#define YC_NOT_CALLABLE YC_TEMPLATE_NOT_CALLABLE
#define YC_NOT_REACHED() yc::impl::not_callable()
#else
#define YC_NOT_CALLABLE YC_REFUSE_CALL
#define YC_NOT_REACHED() (yc_call_needs_yieldc(0), yc::impl::not_callable())
#endif

#endif
