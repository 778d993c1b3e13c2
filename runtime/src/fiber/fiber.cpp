// The public face of plain fibers: every check for misuse is here.
#include "transfer.h"

struct yc_fiber : yc::runtime::Fiber {};

using namespace yc::runtime;

namespace {

inline yc_fiber *create(Engine &engine, Stack *stack, yc_fiber_function function, void *argument) {
    if (!stack)
        return nullptr;
    auto *fiber = static_cast<yc_fiber *>(engine.plain_fibers.allocate());
    if (fiber)
        open_fiber(*fiber, Role::plain, *stack, function, argument);
    else
        engine.stacks.give_back(*stack);
    return fiber;
}

[[gnu::noinline]] yc_fiber_status forward_yield(Engine &engine, void *value, void **received) {
    if (visible_fiber(engine).role == Role::thread)
        return YC_FIBER_OUTSIDE;
    return yield(engine, value, received, forwarded_yield);
}

} // namespace

yc_fiber *yc_fiber_create(yc_fiber_function function, void *argument) {
    Engine *engine = need_engine();
    if (!engine)
        return nullptr;
    return create(*engine, engine->stacks.take_shared(*engine), function, argument);
}

yc_fiber *yc_fiber_create_private(yc_fiber_function function, void *argument, size_t stack_size) {
    Engine *engine = need_engine();
    if (!engine)
        return nullptr;
    return create(*engine, engine->stacks.take_private(*engine, stack_size), function, argument);
}

yc_fiber_status yc_fiber_resume(yc_fiber *fiber, void *value, void **received) {
    Engine *engine = this_engine;
    if (YC_UNLIKELY(fiber->stack->engine != engine))
        return YC_FIBER_WRONG_THREAD;
    if (YC_UNLIKELY(fiber->state != FiberState::fresh && fiber->state != FiberState::suspended))
        return fiber->state == FiberState::running ? YC_FIBER_BUSY : YC_FIBER_FINISHED;
    return resume(*engine, *fiber, value, received);
}

yc_fiber_status yc_fiber_yield(void *value, void **received) {
    Engine *engine = this_engine;
    if (YC_UNLIKELY(!engine))
        return YC_FIBER_OUTSIDE;
    const Role role = engine->running().role;
    if (YC_UNLIKELY(role != Role::plain && role != Role::task))
        return forward_yield(*engine, value, received);
    return yield(*engine, value, received);
}

yc_fiber_status yc_fiber_destroy(yc_fiber *fiber) {
    if (!fiber)
        return YC_FIBER_OK;
    Engine *engine = this_engine;
    if (YC_UNLIKELY(fiber->stack->engine != engine))
        return YC_FIBER_WRONG_THREAD;
    if (fiber->state == FiberState::running)
        return YC_FIBER_BUSY;
    if (!close_fiber(*engine, *fiber))
        return YC_FIBER_NO_MEMORY;
    engine->plain_fibers.release(fiber);
    return YC_FIBER_OK;
}

yc_fiber_status yc_fiber_destroy_all(void) {
    Engine *engine = this_engine;
    if (!engine)
        return YC_FIBER_OK;
    for (const Fiber *fiber = &engine->running(); fiber; fiber = fiber->resumer)
        if (fiber->role == Role::plain)
            return YC_FIBER_BUSY;
    // Cleanups may create fibers, so one pass may not be enough.
    while (!engine->plain_fibers.empty()) {
        engine->plain_fibers.for_each([](void *block) {
            auto *fiber = static_cast<yc_fiber *>(block);
            if (fiber->state != FiberState::destroyed) {
                close_fiber_regardless(*this_engine, *fiber);
                this_engine->plain_fibers.release(fiber);
            }
        });
    }
    yc_fiber_trim();
    return YC_FIBER_OK;
}

yc_fiber_state yc_fiber_state_of(const yc_fiber *fiber) {
    return static_cast<yc_fiber_state>(fiber->state);
}

yc_fiber *yc_fiber_current(void) {
    if (!this_engine)
        return nullptr;
    Fiber &fiber = visible_fiber(*this_engine);
    return fiber.role == Role::plain ? static_cast<yc_fiber *>(&fiber) : nullptr;
}

size_t yc_fiber_bytes(const yc_fiber *fiber) {
    return sizeof(yc_fiber) + stack_bytes_held(*fiber);
}

const char *yc_fiber_status_name(yc_fiber_status status) {
    switch (status) {
    case YC_FIBER_CANCELLING:
        return "YC_FIBER_CANCELLING";
    case YC_FIBER_OUTSIDE:
        return "YC_FIBER_OUTSIDE";
    case YC_FIBER_WRONG_THREAD:
        return "YC_FIBER_WRONG_THREAD";
    case YC_FIBER_FINISHED:
        return "YC_FIBER_FINISHED";
    case YC_FIBER_BUSY:
        return "YC_FIBER_BUSY";
    case YC_FIBER_NO_MEMORY:
        return "YC_FIBER_NO_MEMORY";
    case YC_FIBER_OK:
        return "YC_FIBER_OK";
    case YC_FIBER_YIELDED:
        return "YC_FIBER_YIELDED";
    }
    return "unknown";
}

yc_fiber_status yc_fiber_push_cleanup(yc_fiber_cleanup *cleanup, void (*run)(void *),
                                      void *argument) {
    if (!this_engine || visible_fiber(*this_engine).role == Role::thread)
        return YC_FIBER_OUTSIDE;
    Fiber &fiber = this_engine->running();
    *cleanup = {fiber.cleanups, run, argument};
    fiber.cleanups = cleanup;
    return YC_FIBER_OK;
}

void yc_fiber_pop_cleanup(yc_fiber_cleanup *cleanup) {
    if (this_engine && visible_fiber(*this_engine).role != Role::thread)
        this_engine->running().cleanups = cleanup->outer;
}

void yc_fiber_trim(void) {
    if (Engine *engine = this_engine) {
        engine->plain_fibers.trim();
        engine->saves.trim();
        engine->stacks.trim();
    }
}
