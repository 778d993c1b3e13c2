// Most calls finish without suspending, so a call's first step has a copy of the body of its own.
//
// The body is inlined in two functions: `run_body` of definition.hpp, which resumes it at any
// state, and `run_from_start` here, which passes the state 0. The compiler then drops every switch
// and every load of a saved variable from this copy, and what is left is close to the ordinary
// function. It is still one lambda, so its static variables and its names exist once.
#ifndef YIELDC_CXX_FIRST_STEP_HPP
#define YIELDC_CXX_FIRST_STEP_HPP

#include "definition.hpp"
#include "description.hpp"

#if defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define YC_HAS_FIRST_STEPS true
#define YC_COPIED_STEP __attribute__((always_inline))
#else
#define YC_HAS_FIRST_STEPS false
#define YC_COPIED_STEP YC_STEP
#endif

namespace yc {
namespace impl {

// A recursion is stepped in a loop, which must stay the only copy of its body.
template <class Definition> struct has_first_step : when<false> {};
template <class Context, int Parts, class Body>
struct has_first_step<lowered<Context, Parts, Body>>
    : when<YC_HAS_FIRST_STEPS && Context::is_copied && !recurses<lowered<Context, Parts, Body>> &&
           !lowered<Context, Parts, Body>::measure().restarts()> {};

template <class Definition, bool = has_first_step<Definition>::value> struct first_stepper {
    YC_INLINED static yc_status step(typename Definition::activation &frame, yc_io *io) {
        return Definition::step(frame, io);
    }
};

// The object's address goes in, and a scalar result comes out, in a register.
template <class Context, int Parts, class Body>
struct first_stepper<lowered<Context, Parts, Body>, true> {
    using key = typename Context::key;
    using activation = typename lowered<Context, Parts, Body>::activation;
    static constexpr bool gives_scalar = std::is_scalar<result_of<key>>::value;
    using scalar = std::conditional_t<gives_scalar, std::remove_cv_t<result_of<key>>, char>;

    YC_INLINED static yc_status step(activation &frame, yc_io *io) {
        record<key> &exchanged = frame;
        const outcome done =
            run_from_start(exchanged.get_self(), frame, io, typename record<key>::indices());
        if (gives_scalar)
            ::new (exchanged.result().place()) box<scalar>{done.result};
        return done.status;
    }

private:
    struct outcome {
        scalar result;
        yc_status status;
    };

    template <std::size_t... I>
    static outcome run_from_start(self_of<key> *self, activation &frame, yc_io *io,
                                  std::index_sequence<I...>) {
        if (!io)
            __builtin_unreachable();
        record<key> &exchanged = frame;
        box<scalar> result{};
        room_for_this made;
        const yc_status status = (*static_cast<Body *>(frame.body(made, self)))(
            Context(0, lowered<Context, Parts, Body>::state_of(frame), frame.locals(),
                    gives_scalar ? &result : exchanged.result().place(), io),
            impl::member_at<I>(exchanged).get()...);
        return {result.value, status};
    }
};

} // namespace impl
} // namespace yc

#endif
