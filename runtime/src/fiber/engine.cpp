// Starting a thread's engine, and freeing it. lifetime.cpp says when.
#include "engine.h"

#include "../platform/checkers.h"
#include "../platform/memory.h"
#include "../platform/messages.h"
#include "../platform/signals.h"
#include "../platform/threads.h"
#include "lifetime.h"
#include "transfer.h"

#include <new>

namespace yc::runtime {

YC_THREAD_LOCAL Engine *engine_of_thread;

namespace {

constexpr std::size_t ballast_size = std::size_t{1024} * 1024;

void report_overflow(Fault fault) {
    const Engine *engine = this_engine;
    if (!engine || !engine->is_in_fiber())
        return;
    const Stack &stack = *engine->running().stack;
    if (!in_guard(stack, fault.lowest) && !in_guard(stack, fault.highest))
        return;
    write_text("yieldc: a fiber overflowed its stack of ");
    write_number(stack.size / 1024);
    write_text(" KiB. Raise the size with YC_STACK_SIZE in the environment (such as 256M), with "
               "yc_set_stack_size(), or where a private stack was asked for.\n");
}

void prepare_process() {
    watch_faults(report_overflow);
    yc_set_idle_memory_source([] { return this_engine && this_engine->stacks.unmap_idle(); });
}

} // namespace

Engine *start_engine() {
    prepare_process_once(prepare_process);
    std::byte *pages = map_pages(sizeof(Engine));
    if (!pages)
        return nullptr;
    Engine &engine = *new (pages) Engine();
    engine.current = &engine.thread;
    find_exception_state(engine);
    engine.checked = checkers::present();
    engine.thread.stack = &engine.thread_stack;
    engine.thread.state = FiberState::running;
    engine.thread.role = Role::thread;
    engine.thread_stack.engine = &engine;
    if (checkers::address_sanitizer() || YC_ON_WINDOWS) {
        const StackBounds bounds = own_stack_bounds();
        engine.thread_stack.bottom = bounds.bottom;
        engine.thread_stack.top = bounds.top;
    }
    engine.saves.open();
    engine.signal_stack = add_signal_stack();
    restore_ballast(engine);
    watch_thread_end(engine);
    this_engine = &engine;
    return &engine;
}

void find_exception_state(Engine &engine) {
    ExceptionState *state = own_exception_state();
    engine.exceptions = state ? state : &engine.no_exceptions;
}

void free_engine(Engine &engine) {
    free_mover(engine);
    engine.stacks.unmap_all();
    engine.plain_fibers.clear();
    engine.saves.clear();
    drop_ballast(engine);
    // Another thread's signal stack stays: only that thread could stop using it.
    if (&engine == this_engine) {
        remove_signal_stack(engine.signal_stack);
        this_engine = nullptr;
    }
    unmap_pages(&engine, sizeof(Engine));
}

void drop_ballast(Engine &engine) {
    if (engine.ballast)
        unmap_pages(engine.ballast, ballast_size);
    engine.ballast = nullptr;
}

void restore_ballast(Engine &engine) {
    if (!engine.ballast)
        engine.ballast = map_pages(ballast_size);
}

} // namespace yc::runtime
