// pthread_exit, or a cancellation, inside a fiber.
//
// glibc unwinds the stack that it is called on, running destructors, and takes that stack's end for
// the thread's. Left alone, it would skip the frames of every resumer:
//
//     void *thread(void *) { Lock lock; yc_fiber_resume(fiber, ...); }    // ~Lock must run
//     void *body(void *)   { Buffer buffer; pthread_exit(status); }       // after ~Buffer
//
// So when the unwinder gets to a fiber's base, the engine runs the fiber's cleanups, ends it, and
// starts the unwinder again as if the resume had called it.
#include "../platform/messages.h"
#include "lifetime.h"
#include "transfer.h"

namespace yc::runtime {
namespace {

// Runs the cleanups for as long as they lie in frames that are intact.
void run_intact_cleanups(Fiber &fiber, const std::byte *lowest_intact) {
    fiber.cancelled = true;
    while (const yc_guard *cleanup = fiber.cleanups) {
        if (is_on(*fiber.stack, cleanup) && static_cast<const void *>(cleanup) < lowest_intact) {
            warn("yieldc", "a thread ended inside a fiber whose cleanups can't run, since C++ "
                           "unwinding may have overwritten them; use a destructor instead");
            fiber.cleanups = nullptr;
        } else {
            fiber.cleanups = cleanup->outer;
            cleanup->cancel(cleanup->locals);
        }
    }
}

} // namespace

// glibc jumps straight to a pthread_cleanup_push in C, or to the thread's start where code has no
// unwind tables. The fiber's frames are then intact, unless C++ code has been unwound there or
// another fiber has taken their place.
void abandon_running_fiber(Engine &engine) {
    Fiber &fiber = engine.running();
    Stack &stack = *fiber.stack;
    const bool is_intact = stack.occupant == &fiber && !own_exception_state();
    engine.current = fiber.resumer;
    fiber.state = FiberState::done;
    if (stack.occupant == &fiber)
        stack.occupant = nullptr;
    run_intact_cleanups(fiber, is_intact ? stack.bottom : stack.top);
    if (fiber.role == Role::coroutine)
        forget_interrupted_coroutine(engine, fiber);
}

void on_thread_exit_at_fiber_base() {
    Engine &engine = *this_engine;
    while (!is_on(*engine.running().stack, __builtin_frame_address(0))) {
        // The fiber that this one displaced can't be brought back. The thread's end frees both.
        if (!engine.is_in_fiber() || engine.running().displacing)
            return;
        abandon_running_fiber(engine);
    }
    Fiber &fiber = engine.running();
    run_intact_cleanups(fiber, lowest_intact_byte());
    engine.unwound = &fiber;
    finish_for_thread_exit(engine, fiber);
}

void continue_exit_in_resumer() {
    Engine &engine = *this_engine;
    if (engine.unwound->role == Role::coroutine)
        forget_interrupted_coroutine(engine, *engine.unwound);
    engine.unwound = nullptr;
    continue_thread_exit();
}

} // namespace yc::runtime
