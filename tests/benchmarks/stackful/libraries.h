// yieldc's fibers and their peers, each behind the interface that the workloads use.
#pragma once

#include <yieldc/fiber.h>

#include <boost/context/fiber.hpp>
#include <boost/context/pooled_fixedsize_stack.hpp>
#include <ucontext.h>

#include <cstddef>
#include <memory>
#include <utility>

constexpr std::size_t own_stack_size = std::size_t{64} * 1024;

template <bool Private> struct Yieldc {
    using Fiber = yc_fiber *;

    template <typename Body> static void *run(void *turns) {
        Body::run(static_cast<long *>(turns), [] { yc_fiber_yield(nullptr, nullptr); });
        return nullptr;
    }

    template <typename Body> static void create(Fiber &fiber, long *turns) {
        fiber = Private ? yc_fiber_create_private(run<Body>, turns, own_stack_size)
                        : yc_fiber_create(run<Body>, turns);
    }
    static void resume(Fiber &fiber) { yc_fiber_resume(fiber, nullptr, nullptr); }
    static void destroy(Fiber &fiber) { yc_fiber_destroy(fiber); }
};

using SharedStack = Yieldc<false>;
using PrivateStack = Yieldc<true>;

// With its fastest allocator: pooled stacks without guard pages.
struct BoostContext {
    using Fiber = boost::context::fiber;

    static boost::context::pooled_fixedsize_stack &stacks() {
        static boost::context::pooled_fixedsize_stack pool(own_stack_size);
        return pool;
    }

    template <typename Body> static void create(Fiber &fiber, long *turns) {
        fiber = Fiber(std::allocator_arg, stacks(), [turns](Fiber &&resumer) {
            Body::run(turns, [&] { resumer = std::move(resumer).resume(); });
            return std::move(resumer);
        });
    }
    static void resume(Fiber &fiber) { fiber = std::move(fiber).resume(); }
    static void destroy(Fiber &fiber) { fiber = {}; }
};

struct Ucontext {
    struct Record {
        std::byte stack[own_stack_size];
        ucontext_t context;
        long *turns;
    };
    using Fiber = std::unique_ptr<Record>;

    static inline ucontext_t resumer;
    static inline Record *running;

    template <typename Body> static void run() {
        Record &self = *running;
        Body::run(self.turns, [&] { swapcontext(&self.context, &resumer); });
    }

    template <typename Body> static void create(Fiber &fiber, long *turns) {
        fiber = std::make_unique_for_overwrite<Record>();
        fiber->turns = turns;
        getcontext(&fiber->context);
        fiber->context.uc_stack = {fiber->stack, 0, own_stack_size};
        fiber->context.uc_link = &resumer;
        makecontext(&fiber->context, run<Body>, 0);
    }
    static void resume(Fiber &fiber) {
        running = fiber.get();
        swapcontext(&resumer, &fiber->context);
    }
    static void destroy(Fiber &fiber) { fiber.reset(); }
};
