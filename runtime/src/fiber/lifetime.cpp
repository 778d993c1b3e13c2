// The engine's steps at its thread's end. platform/thread_life.h says when each comes.
#include "lifetime.h"

#include "../platform/messages.h"
#include "../platform/signals.h"
#include "transfer.h"

namespace yc::runtime {
namespace {

bool run_pending_cleanups() {
    Engine &engine = *this_engine;
    engine.has_run_cleanup = false;
    engine.plain_fibers.for_each([](void *block) {
        auto &fiber = *static_cast<Fiber *>(block);
        if (fiber.state == FiberState::suspended && fiber.cleanups) {
            run_cleanups_regardless(*this_engine, fiber);
            this_engine->has_run_cleanup = true;
        }
    });
    return engine.has_run_cleanup;
}

// `exit` in a fiber gets here on its stack. From any other, switching to a fiber is unsafe.
bool can_switch() {
    Engine &engine = *this_engine;
    find_exception_state(engine);
    return !engine.is_in_fiber() || is_on(*engine.running().stack, __builtin_frame_address(0));
}

void leave_fibers() {
    find_exception_state(*this_engine);
    if (YC_ON_WINDOWS && this_engine->is_in_fiber()) // this runs on the stack that it would free
        fatal("yieldc", "a thread ended inside a fiber, which Windows doesn't allow");
    while (this_engine->is_in_fiber())
        abandon_running_fiber(*this_engine);
}

bool destroy_fibers() {
    const bool has_any = !this_engine->plain_fibers.empty();
    yc_fiber_destroy_all();
    return has_any;
}

bool stop_engine() {
    Engine &engine = *this_engine;
    if (engine.stacks.has_shared_in_use())
        return false;
    remove_thread_part(engine.part);
    free_engine(engine);
    return true;
}

void discard_engine(ThreadPart &part) {
    Engine &engine = *static_cast<Engine::Part &>(part).engine;
    if (engine.is_in_fiber())
        return;
    engine.plain_fibers.for_each([](void *block) {
        auto &fiber = *static_cast<Fiber *>(block);
        if (fiber.state != FiberState::destroyed)
            free_fiber(*fiber.stack->engine, fiber);
    });
    free_engine(engine);
}

const void *visible_fiber_if_any() {
    const Fiber &fiber = visible_fiber(*this_engine);
    return fiber.role == Role::thread ? nullptr : &fiber;
}

// Of the shared stacks, running code can reach only its own and its resumers'.
bool is_on_shared_stack(const void *address) {
    for (const Fiber *fiber = &this_engine->running(); fiber->role != Role::thread;
         fiber = fiber->resumer)
        if (fiber->stack->shared && is_on(*fiber->stack, address))
            return true;
    return false;
}

} // namespace

void watch_thread_end(Engine &engine) {
    Engine::Part &part = engine.part;
    part.engine = &engine;
    part.run_pending_cleanups = run_pending_cleanups;
    part.discard = discard_engine;
    part.can_switch = can_switch;
    part.leave_fibers = leave_fibers;
    part.destroy_fibers = destroy_fibers;
    part.stop = stop_engine;
    part.end_process = stop_watching_faults;
    part.visible_fiber = visible_fiber_if_any;
    part.is_on_shared_stack = is_on_shared_stack;
    add_thread_part(part);
}

} // namespace yc::runtime
