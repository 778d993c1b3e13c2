// A checker is told before a switch, by the side that leaves, and after it, by the side that
// arrives. A fiber's record has no room for what they need, so that lies at the top of the fiber's
// stack, and is saved and restored with the rest of it.
#include "checked_switch.h"

#include "../platform/checkers.h"

namespace yc::runtime {
namespace {

constexpr std::size_t first_frame_size = 512; // covers the header and any make_context

struct alignas(stack_align) StackHeader {
    void *checker_state;
    yc_fiber_function function;
    Departure departure;
};

StackHeader &header_of(const Stack &stack) {
    return reinterpret_cast<StackHeader *>(stack.top)[-1];
}

// The fiber's bytes must be in place.
void *&checker_state_of(Engine &engine, const Fiber &fiber) {
    return &fiber == &engine.thread ? engine.thread_checker_state
                                    : header_of(*fiber.stack).checker_state;
}

Departure &departure_of(Engine &engine, const Fiber &fiber) {
    return &fiber == &engine.thread ? engine.thread_departure : header_of(*fiber.stack).departure;
}

[[gnu::no_sanitize_address]] void finish_checked_switch(Engine &engine, void *fake_stack) {
    const void *bottom = nullptr;
    std::size_t size = 0;
    checkers::finish_switch(fake_stack, &bottom, &size);
    const Fiber &departed = *engine.departed;
    Stack &stack = *departed.stack;
    if (&departed == &engine.thread) {
        // The program may have moved the thread to a stack of its own making.
        stack.bottom = static_cast<std::byte *>(const_cast<void *>(bottom));
        stack.top = stack.bottom + size;
    } else if (departed.state == FiberState::done) {
        forget_checked_context(engine, departed);
        std::byte *lowest = lowest_live_byte(departed);
        checkers::clear_frames(lowest, static_cast<std::size_t>(stack.top - lowest));
    }
}

[[gnu::no_sanitize_address]] void *start_checked(void *argument) {
    Engine &engine = *this_engine;
    finish_checked_switch(engine, nullptr);
    return header_of(*engine.running().stack).function(argument);
}

} // namespace

Context make_checked_context(const Stack &stack, yc_fiber_function function, void *argument) {
    checkers::allow(stack.top - first_frame_size, first_frame_size);
    header_of(stack) = {checkers::create_thread_state(), function, {}};
    return make_context(stack.top - sizeof(StackHeader), start_checked, argument);
}

void forget_checked_context(Engine &engine, const Fiber &fiber) {
    checkers::destroy_thread_state(checker_state_of(engine, fiber));
}

[[gnu::no_sanitize_address]] yc_fiber_status
switch_checked(Engine &engine, Fiber &to, void *value, void **received, yc_fiber_status status) {
    __builtin_unwind_init(); // puts the callers' registers on the stack, where pointers are seen
    Fiber &from = engine.running();
    const bool holds_users_frames = from.state != FiberState::done && &from != &engine.mover;
    // Volatile, so that the list itself is found on the stack, and not taken for a leak.
    checkers::ShownRange *volatile shown =
        holds_users_frames ? checkers::show_own_stack(from.stack->bottom, from.stack->top)
                           : nullptr;
    void *fake_stack = nullptr;
    engine.departed = &from;
    checker_state_of(engine, from) = checkers::own_thread_state();
    checkers::start_switch(from.state == FiberState::done ? nullptr : &fake_stack, to.stack->bottom,
                           static_cast<std::size_t>(to.stack->top - to.stack->bottom));
    departure_of(engine, from) = {shown, fake_stack};
    change_checker_state_with_next_switch(checker_state_of(engine, to));
    status = yc_switch_context(&to, value, received, &from, status, &engine.current);
    // A coroutine with a private stack may be on another thread by now.
    finish_checked_switch(*from.stack->engine, fake_stack);
    checkers::stop_showing_stack(shown);
    return status;
}

// The checker's own longjmp has cleared the frames of the stack that it was called on.
[[gnu::no_sanitize_address]] void finish_checked_jump(Engine &engine, Fiber &home) {
    checkers::start_switch(nullptr, home.stack->bottom,
                           static_cast<std::size_t>(home.stack->top - home.stack->bottom));
    checkers::finish_switch(departure_of(engine, home).fake_stack, nullptr, nullptr);
    for (const Fiber *left = &engine.running(); left != &home; left = left->resumer) {
        const Fiber &resumer = *left->resumer;
        auto *lowest = static_cast<std::byte *>(resumer.registers);
        forget_checked_context(engine, *left);
        checkers::stop_showing_stack(departure_of(engine, resumer).shown);
        checkers::clear_frames(lowest, static_cast<std::size_t>(resumer.stack->top - lowest));
    }
}

} // namespace yc::runtime
