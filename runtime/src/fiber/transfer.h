// Passing control between fibers, and moving their bytes on and off a shared stack.
//
// Fibers A and B share a stack. A yields, and its bytes stay where they are. To resume B, the
// engine copies A's bytes to a block of A's (evicts it), copies B's back to the addresses that they
// came from, and switches. If it is A itself that resumes B, B displaces A: the copying is then
// done from a third stack, the mover's.
//
// Most switches have nothing to do on coming back, and so are tail calls. The "careful" functions
// serve the rest: a displaced fiber, pending cleanups, a C++ exception, or a checker to tell.
//
// Invariants:
//   - A stack's occupant stays in place until another fiber needs the stack.
//   - A running fiber that was evicted is back as soon as the one that displaced it stops. So only
//     a resume and a displacing fiber's yield can need memory, and ending never does.
//   - The thread's exception state is empty during every switch. A side that has some keeps it on
//     its own stack meanwhile.
#pragma once

#include "../hints.h"
#include "engine.h"

namespace yc::runtime {

inline void open_fiber(Fiber &fiber, Role role, Stack &stack, yc_fiber_function function,
                       void *argument) {
    fiber = {};
    fiber.stack = &stack;
    fiber.function = function;
    fiber.argument = argument;
    fiber.role = role;
}

// For a fiber that is not running. Fails, with nothing changed, if there is no memory to get it
// onto its stack.
[[nodiscard]] bool run_cleanups(Engine &engine, Fiber &fiber);

// The same for callers that have no way to fail.
void run_cleanups_regardless(Engine &engine, Fiber &fiber);

// Frees all but the record, and runs nothing.
inline void free_fiber(Engine &engine, Fiber &fiber) {
    if (fiber.saved_class != SaveStore::no_block)
        engine.saves.release(fiber.saved, fiber.saved_class);
    if (fiber.stack->occupant == &fiber)
        fiber.stack->occupant = nullptr;
    engine.stacks.give_back(*fiber.stack);
    fiber.state = FiberState::destroyed;
}

// Runs any cleanups, and frees all but the record. Fails only as run_cleanups does.
[[nodiscard]] inline bool close_fiber(Engine &engine, Fiber &fiber) {
    if (YC_UNLIKELY(fiber.must_unwind) && !run_cleanups(engine, fiber))
        return false;
    free_fiber(engine, fiber);
    return true;
}

// The same for callers that have no way to fail.
inline void close_fiber_regardless(Engine &engine, Fiber &fiber) {
    if (YC_UNLIKELY(fiber.must_unwind))
        run_cleanups_regardless(engine, fiber);
    free_fiber(engine, fiber);
}

// Runs the running fiber's cleanups and ends it.
[[noreturn]] void unwind(Fiber &fiber);
// Ends the running fiber, and has its resumer call continue_exit_in_resumer.
[[noreturn]] void finish_for_thread_exit(Engine &engine, Fiber &fiber);

void free_mover(Engine &engine);

std::size_t stack_bytes_held(const Fiber &fiber);

yc_fiber_status resume_absent(Engine &engine, void *value, void **received, Fiber &fiber,
                              yc_fiber_status status);
yc_fiber_status resume_carefully(Engine &engine, void *value, void **received, Fiber &fiber,
                                 yc_fiber_status status);
yc_fiber_status yield_carefully(Engine &engine, void *value, void **received,
                                yc_fiber_status status);

// Whether nothing needs doing on coming back from a switch, which can then be a tail call.
inline bool is_plain(const Engine &engine) {
    return (engine.exceptions->all_bits() | std::uintptr_t{engine.checked}) == 0;
}

inline yc_fiber_status enter(Engine &engine, Fiber &fiber, void *value, void **received,
                             yc_fiber_status status) {
    fiber.state = FiberState::running;
    fiber.resumer = &engine.running();
    return yc_switch_context(&fiber, value, received, fiber.resumer, status, &engine.current);
}

// The fiber is this thread's, and fresh or suspended. Its yield returns `status`.
inline yc_fiber_status resume(Engine &engine, Fiber &fiber, void *value, void **received,
                              yc_fiber_status status = YC_FIBER_OK) {
    if (YC_UNLIKELY(!is_plain(engine)))
        return resume_carefully(engine, value, received, fiber, status);
    if (YC_UNLIKELY(fiber.stack->occupant != &fiber))
        return resume_absent(engine, value, received, fiber, status);
    return enter(engine, fiber, value, received, status);
}

// A fiber is running. Its resume returns `status`.
inline yc_fiber_status yield(Engine &engine, void *value, void **received,
                             yc_fiber_status status = YC_FIBER_YIELDED) {
    Fiber &fiber = engine.running();
    if (YC_UNLIKELY(!is_plain(engine)) || YC_UNLIKELY(fiber.cleanups) ||
        YC_UNLIKELY(fiber.displacing | fiber.cancelled))
        return yield_carefully(engine, value, received, status);
    fiber.state = FiberState::suspended;
    return yc_switch_back(fiber.resumer, value, received, &fiber, status, &engine.current);
}

// A stackful coroutine must act like a stackless one, which has no fiber of its own. So a plain
// yield inside it reaches its driver with this status, and the driver yields in its place.
constexpr auto forwarded_yield = static_cast<yc_fiber_status>(YC_FIBER_YIELDED + 1);

// The innermost running fiber as the user sees it; the thread's own outside any.
inline Fiber &visible_fiber(const Engine &engine) {
    Fiber *fiber = &engine.running();
    while (fiber->role == Role::coroutine)
        fiber = fiber->resumer;
    return *fiber;
}

} // namespace yc::runtime
