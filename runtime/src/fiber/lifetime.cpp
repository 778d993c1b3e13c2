// An engine ends in two steps:
//
//                            run pending cleanups            free everything
//     the thread ends        before its thread-locals die    after they have died
//     the process exits      the same, in that thread        never
//     a plugin is unloaded   before its statics die          after that, for every thread
//
// The first step frees no fiber, so a destructor that comes between may still destroy its own.
#include "lifetime.h"

#include "../platform/library.h"
#include "../platform/signals.h"
#include "../platform/threads.h"
#include "transfer.h"

namespace yc::runtime {
namespace {

// Kept only in a shared library, under the process's lock.
Engine *first_listed_engine;
unsigned exit_watches;

bool is_process_prepared;
bool is_being_unloaded;

void list_engine(Engine &engine) {
    lock_process();
    engine.next_listed = first_listed_engine;
    first_listed_engine = &engine;
    // The first engine may start before `main`, which is too early for a watch to work.
    const bool needs_watch = exit_watches < 2;
    exit_watches += needs_watch ? 1 : 0;
    unlock_process();
    if (needs_watch)
        watch_for_exit();
}

void unlist_engine(const Engine &engine) {
    lock_process();
    Engine **link = &first_listed_engine;
    while (*link && *link != &engine)
        link = &(*link)->next_listed;
    if (*link)
        *link = engine.next_listed;
    unlock_process();
}

void run_pending_cleanups(Engine &engine) {
    // Cleanups may start more work, so one pass may not be enough.
    do {
        engine.has_run_cleanup = engine.scheduler && engine.scheduler->run_pending_cleanups();
        engine.plain_fibers.for_each([](void *block) {
            auto &fiber = *static_cast<Fiber *>(block);
            if (fiber.state == FiberState::suspended && fiber.cleanups) {
                run_cleanups_regardless(*this_engine, fiber);
                this_engine->has_run_cleanup = true;
            }
        });
    } while (engine.has_run_cleanup);
}

void before_thread_locals_die(void *token) {
    Engine *engine = this_engine;
    if (token != &this_engine || !engine || engine->is_ending)
        return;
    // `exit` in a fiber gets here on its stack. From any other, switching to a fiber is unsafe.
    if (!engine->is_in_fiber() || is_on(*engine->running().stack, __builtin_frame_address(0)))
        run_pending_cleanups(*engine);
}

void at_thread_end(void *pointer) {
    auto &engine = *static_cast<Engine *>(pointer);
    engine.is_ending = true;
    while (engine.is_in_fiber())
        abandon_running_fiber(engine);
    while (engine.scheduler || !engine.plain_fibers.empty()) {
        if (engine.scheduler)
            engine.scheduler->stop();
        yc_fiber_destroy_all();
    }
    if (engine.stacks.has_shared_in_use()) {
        // Coroutines are their frames' to destroy, which another key's destructor may yet do.
        yc_fiber_trim();
        call_at_thread_end(&engine);
        return;
    }
    if (is_in_shared_library())
        unlist_engine(engine);
    flush_thread_local_calls(engine.thread_token);
    free_engine(engine);
}

// Frees the engine of any thread without running the user's code.
void discard_engine(Engine &engine) {
    engine.is_ending = true;
    flush_thread_local_calls(engine.thread_token);
    if (engine.scheduler)
        engine.scheduler->discard(*engine.scheduler);
    engine.plain_fibers.for_each([](void *block) {
        auto &fiber = *static_cast<Fiber *>(block);
        if (fiber.state != FiberState::destroyed)
            free_fiber(*fiber.stack->engine, fiber);
    });
    free_engine(engine);
}

// A destructor function without a priority runs before a library's static objects are destroyed.
[[gnu::destructor]] void before_statics_die() {
    is_being_unloaded = is_in_shared_library() && !is_process_exiting();
    if (is_being_unloaded)
        before_thread_locals_die(&this_engine);
}

// One with a priority runs after that.
[[gnu::destructor(101)]] void after_statics_die() {
    if (!is_being_unloaded || !is_process_prepared)
        return;
    before_thread_locals_die(&this_engine);
    delete_thread_end_key();
    stop_watching_faults();
    lock_process();
    Engine *next = first_listed_engine;
    first_listed_engine = nullptr;
    unlock_process();
    while (Engine *engine = next) {
        next = engine->next_listed;
        if (!engine->is_in_fiber())
            discard_engine(*engine);
    }
}

} // namespace

void prepare_thread_ends() {
    create_thread_end_key(at_thread_end);
    is_process_prepared = true;
}

void watch_thread_end(Engine &engine) {
    engine.thread_token = &this_engine;
    call_at_thread_end(&engine);
    if (is_in_shared_library())
        list_engine(engine);
}

void clean_up_before_thread_locals_die() {
    if (!this_engine->is_ending)
        call_before_thread_locals_die(before_thread_locals_die, &this_engine);
}

} // namespace yc::runtime
