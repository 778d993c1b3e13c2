// How a frame is stepped: alone by `step`, or by `run` as the outermost of a chain.
//
// A call with an allocated frame returns YC_CALLING instead of running its callee. `run` is the
// loop that then steps the innermost frame, so a recursion never deepens the native stack.
#ifndef YIELDC_CXX_STEPPER_HPP
#define YIELDC_CXX_STEPPER_HPP

#include "chain.hpp"

#ifdef __clang__
#define YC_ONE_COPY __attribute__((noinline))
#else
#define YC_ONE_COPY __attribute__((noinline, noclone))
#endif

namespace yc {
namespace impl {

template <class Definition, bool Recurses> struct stepper {
    using activation = typename Definition::activation;

    static yc_status run(activation &frame, yc_io *io) {
        return yc_run(
            [](void *outermost, yc_io *its_io) {
                return Definition::step(*static_cast<activation *>(outermost), its_io);
            },
            &frame, io);
    }
};

// A recursion goes from frame to frame without a call, because its body is inlined in the loop. A
// compiler inlines a body of any size only where it has one caller, so every task shares that loop.
template <class Context, int Parts, class Body>
struct stepper<lowered<Context, Parts, Body>, true> {
    using definition = lowered<Context, Parts, Body>;
    using activation = typename definition::activation;
    using indices = typename record<typename definition::key>::indices;

    // In place of the definition's own.
    static yc_status run_body(activation &frame, yc_io *io, indices /*of_arguments*/) {
        if (io)
            return perform(task::step, frame, io->out, io->input, io->inbox, io->chain);
        if (cleans && frame.state != definition::finished())
            return perform(task::cancel, frame, nullptr, nullptr, nullptr, nullptr);
        frame.state = definition::finished();
        return YC_DONE;
    }
    static yc_status run(activation &frame, yc_io *io) {
        if (YC_EXPECT(yc_has_failed(io->chain), 0))
            return YC_NO_MEMORY;
        return perform(task::run, frame, io->out, io->input, io->inbox, io->chain);
    }

private:
    using allocated = allocated_frame<definition>;
    static constexpr bool cleans = definition::measure().cleans();
    enum class task { run, step, cancel };

    // It takes the parts of a yc_io, so that it can be reached by a jump.
    YC_ONE_COPY static yc_status perform(task wanted, activation &frame, void *out, void *input,
                                         yc_inbox *inbox, yc_chain *chain) {
        const bool runs = wanted == task::run;
        for (void *active = YC_EXPECT(runs, 1) ? chain->innermost : nullptr;;) {
            yc_status status;
            if (!active || YC_EXPECT(yc_link_of(active)->type == &allocated::type, 1)) {
                yc_io io{out, input, inbox, chain};
                status = step_either(static_cast<allocated *>(active), frame,
                                     cleans && wanted == task::cancel ? nullptr : &io);
            } else {
                yc_io io{out, input, inbox, chain};
                status = yc_link_of(active)->type->step(active, &io);
            }
            if (status == YC_DONE && active) {
                active = yc_link_of(active)->caller;
            } else if (status == YC_CALLING && runs) {
                active = chain->innermost;
            } else {
                if (YC_EXPECT(status < 0, 0) && runs)
                    yc_fail_chain(chain);
                return status;
            }
        }
    }

    // Steps `inner`, which keeps an exception for its caller, or if that is null `outermost`.
    __attribute__((always_inline)) static yc_status step_either(allocated *inner,
                                                                activation &outermost, yc_io *io) {
        activation &frame = YC_EXPECT(inner != nullptr, 1) ? inner->active : outermost;
#ifdef __cpp_exceptions
        try {
            return definition::run_body(frame, io, indices());
        } catch (...) {
            if (!inner)
                throw;
            inner->thrown.keep_caught();
            return YC_DONE;
        }
#else
        return definition::run_body(frame, io, indices());
#endif
    }
};

} // namespace impl
} // namespace yc

#endif
