#include "transfer.h"

#include "../platform/checkers.h"
#include "../platform/messages.h"
#include "checked_switch.h"
#include "lifetime.h"

#include <cstring>

namespace yc::runtime {
namespace {

constexpr std::size_t mover_stack_size = std::size_t{1024} * 1024;
// Up to this size, calling memcpy costs more than it saves.
constexpr std::size_t short_copy_limit = 256;

// What a careful resume gets from a fiber that pthread_exit or a cancellation has ended.
constexpr auto thread_is_exiting = static_cast<yc_fiber_status>(YC_FIBER_CANCELLING - 1);

enum class Checkers : bool { absent, present };

// `size` is a multiple of stack_align, and not 0.
inline void copy_short(std::byte *to, const std::byte *from, std::size_t size) {
    do {
        size -= stack_align;
        std::memcpy(to + size, from + size, stack_align);
        asm("" : "+r"(size)); // or the compiler would turn the loop back into that call
    } while (size != 0);
}

inline yc_fiber_status jump(Engine &engine, Fiber &to, void *value, void **received,
                            yc_fiber_status status) {
    if (engine.checked)
        return switch_checked(engine, to, value, received, status);
    return yc_switch_context(&to, value, received, engine.current, status, &engine.current);
}

template <Checkers checkers_are> inline void start(Fiber &fiber) {
    const Context context = checkers_are == Checkers::present
                                ? make_checked_context(*fiber.stack, fiber.function, fiber.argument)
                                : make_context(fiber.stack->top, fiber.function, fiber.argument);
    fiber.registers = context.registers;
    fiber.saved = nullptr;
    fiber.cleanups = nullptr;
}

inline std::size_t used_size(const Fiber &fiber) {
    return static_cast<std::size_t>(fiber.stack->top - lowest_live_byte(fiber));
}

// Whole cache lines where the block has room for them anyway, so that the copies are aligned.
inline std::size_t saved_size(const Fiber &fiber) {
    const std::size_t size = used_size(fiber);
    return size > SaveStore::fine_limit ? (size + cache_line - 1) & ~(cache_line - 1) : size;
}

[[gnu::noinline]] bool replace_block(Engine &engine, Fiber &fiber, SizeClass size_class) {
    std::byte *block = engine.saves.allocate(size_class);
    if (!block)
        return fiber.saved_class > size_class;
    if (fiber.saved_class != SaveStore::no_block)
        engine.saves.release(fiber.saved, fiber.saved_class);
    fiber.saved = block;
    fiber.saved_class = size_class;
    return true;
}

// Keeps a block that is only a little too large, so that alternating depths cost no allocation.
inline bool fit_block(Engine &engine, Fiber &fiber, std::size_t size) {
    constexpr int slack_classes = 8;
    const SizeClass needed = SaveStore::class_of(size);
    return (needed <= fiber.saved_class && fiber.saved_class <= needed + slack_classes) ||
           replace_block(engine, fiber, needed);
}

template <Checkers checkers_are> inline bool evict(Engine &engine, Fiber &fiber) {
    constexpr bool checked = checkers_are == Checkers::present;
    const std::size_t size = checked ? used_size(fiber) : saved_size(fiber);
    std::byte *lowest = fiber.stack->top - size;
    if (!fit_block(engine, fiber, checked ? checkers::saved_size(size) : size))
        return false;
    fiber.live_size = static_cast<std::uint32_t>(size);
    if constexpr (checked)
        checkers::save_stack(fiber.saved, lowest, size);
    else
        std::memcpy(fiber.saved, lowest, size);
    return true;
}

// Makes the fiber its stack's occupant. Must be called from another stack.
template <Checkers checkers_are> inline bool move_in(Engine &engine, Fiber &fiber) {
    constexpr bool checked = checkers_are == Checkers::present;
    Stack &stack = *fiber.stack;
    if (stack.occupant && !evict<checkers_are>(engine, *stack.occupant))
        return false;
    stack.occupant = &fiber;
    if (fiber.saved_class == SaveStore::no_block)
        start<checkers_are>(fiber);
    else if constexpr (checked)
        checkers::restore_stack(stack.top - fiber.live_size, fiber.saved, fiber.live_size);
    else
        std::memcpy(stack.top - fiber.live_size, fiber.saved, fiber.live_size);
    return true;
}

bool move_in(Engine &engine, Fiber &fiber) {
    return engine.checked ? move_in<Checkers::present>(engine, fiber)
                          : move_in<Checkers::absent>(engine, fiber);
}

[[gnu::no_sanitize_address]] void *run_mover(void *pointer) {
    auto &engine = *static_cast<Engine *>(pointer);
    for (;;) {
        const Move &move = engine.move;
        if (move_in(engine, *move.incoming))
            jump(engine, *move.to, move.value, nullptr, move.status);
        else
            jump(engine, *move.from, nullptr, nullptr, YC_FIBER_NO_MEMORY);
    }
}

bool need_mover(Engine &engine) {
    if (engine.mover.stack)
        return true;
    Stack *stack = map_stack(engine, mover_stack_size);
    if (!stack)
        return false;
    engine.mover.stack = stack;
    const Context context = engine.checked ? make_checked_context(*stack, run_mover, &engine)
                                           : make_context(stack->top, run_mover, &engine);
    engine.mover.registers = context.registers;
    return true;
}

// Goes to `to` once `incoming`, unless null, is on its stack. Without memory, comes back at once.
yc_fiber_status switch_carefully(Engine &engine, Fiber &to, Fiber *incoming, void *value,
                                 void **received, yc_fiber_status status) {
    Fiber &from = engine.running();
    Fiber *next = &to;
    if (incoming && incoming->stack == from.stack) {
        engine.move = {incoming, &from, &to, value, status};
        next = &engine.mover;
    } else if (incoming && !move_in(engine, *incoming)) {
        return YC_FIBER_NO_MEMORY;
    }
    const ExceptionState exceptions = *engine.exceptions;
    *engine.exceptions = {};
    void *reply = nullptr;
    status = jump(engine, *next, value, &reply, status);
    // A coroutine with a private stack may be on another thread by now.
    *from.stack->engine->exceptions = exceptions;
    if (received && status >= 0 && !(from.must_unwind && from.cancelled))
        *received = reply;
    return status;
}

Fiber *displaced_by(const Fiber &fiber) {
    if (!fiber.displacing)
        return nullptr;
    Fiber *displaced = fiber.resumer;
    while (displaced->stack != fiber.stack)
        displaced = displaced->resumer;
    return displaced;
}

[[noreturn, gnu::noinline, gnu::no_sanitize_address]] void
finish_carefully(Engine &engine, Fiber &fiber, void *result) {
    switch_carefully(engine, *fiber.resumer, displaced_by(fiber), result, nullptr, YC_FIBER_OK);
    __builtin_trap();
}

// By now the fiber has made the thread_local objects that its cleanups are likely to use.
[[gnu::cold, gnu::noinline]] void note_first_cleanup(Engine &engine, const Fiber &fiber) {
    if (!fiber.cleanups)
        return;
    engine.has_suspended_cleanup = true;
    clean_up_before_thread_locals_die();
}

// switch_carefully, where nothing has to be moved or put aside.
inline yc_fiber_status yield_holding_cleanups(Engine &engine, Fiber &fiber, void *value,
                                              void **received, yc_fiber_status status) {
    void *reply = nullptr;
    status = yc_switch_back(fiber.resumer, value, &reply, &fiber, status, &engine.current);
    if (received && status >= 0 && !fiber.cancelled)
        *received = reply;
    return status;
}

bool is_taken(const Stack &stack) {
    return stack.occupant && stack.occupant->state == FiberState::running;
}

[[gnu::noinline]] yc_fiber_status resume_moving_in(Engine &engine, void *value, void **received,
                                                   Fiber &fiber, yc_fiber_status status) {
    if (is_taken(*fiber.stack))
        return resume_carefully(engine, value, received, fiber, status);
    if (!move_in<Checkers::absent>(engine, fiber))
        return YC_FIBER_NO_MEMORY;
    return enter(engine, fiber, value, received, status);
}

// `resume_absent` where the occupant is as deep as when it was last saved, and so has a block.
[[gnu::noinline]] yc_fiber_status resume_swapping(Engine &engine, void *value, void **received,
                                                  Fiber &fiber, yc_fiber_status status) {
    Stack &stack = *fiber.stack;
    const Fiber &occupant = *stack.occupant;
    stack.occupant = &fiber;
    std::memcpy(occupant.saved, stack.top - occupant.live_size, occupant.live_size);
    std::memcpy(stack.top - fiber.live_size, fiber.saved, fiber.live_size);
    return enter(engine, fiber, value, received, status);
}

} // namespace

// The usual cases make no call that returns, so that they need no frame.
yc_fiber_status resume_absent(Engine &engine, void *value, void **received, Fiber &fiber,
                              yc_fiber_status status) {
    Stack &stack = *fiber.stack;
    const Fiber *occupant = stack.occupant;
    if (!occupant && fiber.live_size == 0) {
        stack.occupant = &fiber;
        start<Checkers::absent>(fiber);
        return enter(engine, fiber, value, received, status);
    }
    if (YC_UNLIKELY(!occupant || occupant->state == FiberState::running || fiber.live_size == 0 ||
                    saved_size(*occupant) != occupant->live_size))
        return resume_moving_in(engine, value, received, fiber, status);
    if (occupant->live_size > short_copy_limit || fiber.live_size > short_copy_limit)
        return resume_swapping(engine, value, received, fiber, status);
    stack.occupant = &fiber;
    copy_short(occupant->saved, stack.top - occupant->live_size, occupant->live_size);
    copy_short(stack.top - fiber.live_size, fiber.saved, fiber.live_size);
    return enter(engine, fiber, value, received, status);
}

yc_fiber_status resume_carefully(Engine &engine, void *value, void **received, Fiber &fiber,
                                 yc_fiber_status status) {
    const bool displacing = is_taken(*fiber.stack);
    if (displacing && !need_mover(engine))
        return YC_FIBER_NO_MEMORY;
    const FiberState before = fiber.state;
    fiber.displacing = displacing;
    fiber.resumed_carefully = true;
    fiber.state = FiberState::running;
    fiber.resumer = &engine.running();
    Fiber *incoming = fiber.stack->occupant == &fiber ? nullptr : &fiber;
    status = switch_carefully(engine, fiber, incoming, value, received, status);
    if (status == YC_FIBER_NO_MEMORY)
        fiber.state = before;
    fiber.displacing = false;
    fiber.resumed_carefully = false;
    if (status == thread_is_exiting)
        continue_exit_in_resumer();
    return status;
}

yc_fiber_status yield_carefully(Engine &engine, void *value, void **received,
                                yc_fiber_status status) {
    Fiber &fiber = engine.running();
    if (fiber.cancelled)
        return YC_FIBER_CANCELLING;
    if (fiber.role != Role::coroutine && YC_UNLIKELY(!engine.has_suspended_cleanup))
        note_first_cleanup(engine, fiber);
    fiber.must_unwind = fiber.cleanups || !is_plain(engine);
    fiber.state = FiberState::suspended;
    if (YC_LIKELY(!fiber.displacing && is_plain(engine)))
        status = yield_holding_cleanups(engine, fiber, value, received, status);
    else
        status =
            switch_carefully(engine, *fiber.resumer, displaced_by(fiber), value, received, status);
    fiber.state = FiberState::running;
    fiber.must_unwind = false;
    if (fiber.cancelled)
        unwind(fiber);
    return status;
}

// `used`, since link-time optimisation does not see the calls from assembly.
[[gnu::used, gnu::no_sanitize_address]] void yc_finish_context(void *result) {
    Engine &engine = *this_engine;
    Fiber &fiber = engine.running();
    fiber.state = FiberState::done;
    fiber.stack->occupant = nullptr;
    if (YC_UNLIKELY(!is_plain(engine) || fiber.displacing))
        finish_carefully(engine, fiber, result);
    yc_switch_back(fiber.resumer, result, nullptr, &fiber, YC_FIBER_OK, &engine.current);
    __builtin_trap();
}

void unwind(Fiber &fiber) {
    fiber.cancelled = true;
    // To a destructor it looks like an exception; see <yieldc/cxx/cancellation.hpp>.
    ++fiber.stack->engine->exceptions->uncaught;
    while (const yc_guard *cleanup = fiber.cleanups) {
        fiber.cleanups = cleanup->outer;
        cleanup->cancel(cleanup->locals);
    }
    --fiber.stack->engine->exceptions->uncaught;
    // The handlers that it waited in are abandoned, so their exceptions are freed here.
    while (fiber.stack->engine->exceptions->caught)
        end_handler();
    yc_finish_context(nullptr);
}

void finish_for_thread_exit(Engine &engine, Fiber &fiber) {
    fiber.state = FiberState::done;
    fiber.stack->occupant = nullptr;
    if (fiber.resumed_carefully)
        switch_carefully(engine, *fiber.resumer, displaced_by(fiber), nullptr, nullptr,
                         thread_is_exiting);
    // Any other resume was a tail call, so no code of the engine's waits to look at a status.
    *engine.exceptions = {};
    yc_call_in_context(fiber.resumer, continue_exit_in_resumer, &engine.current);
}

void free_mover(Engine &engine) {
    if (!engine.mover.stack)
        return;
    if (engine.checked)
        forget_checked_context(engine, engine.mover);
    unmap_stack(*engine.mover.stack);
}

bool run_cleanups(Engine &engine, Fiber &fiber) {
    fiber.cancelled = true;
    if (resume(engine, fiber, nullptr, nullptr) != YC_FIBER_NO_MEMORY)
        return true;
    fiber.cancelled = false;
    return false;
}

void run_cleanups_regardless(Engine &engine, Fiber &fiber) {
    if (run_cleanups(engine, fiber))
        return;
    drop_ballast(engine);
    if (!run_cleanups(engine, fiber))
        fatal("yieldc", "out of memory while cancelling a fiber that has cleanups to run");
    restore_ballast(engine);
}

std::size_t stack_bytes_held(const Fiber &fiber) {
    std::size_t bytes = SaveStore::capacity(fiber.saved_class);
    if (fiber.state == FiberState::suspended && fiber.stack->occupant == &fiber)
        bytes += used_size(fiber);
    return bytes;
}

} // namespace yc::runtime
