// A fiber's record, and what each thread keeps to run fibers.
#pragma once

#include "../platform/thread_life.h"
#include "../platform/unwinding.h"
#include "context.h"
#include "pool.h"
#include "save_store.h"
#include "stack.h"

#include <cstdint>

namespace yc::runtime {

enum class FiberState : std::uint8_t {
    fresh = YC_FIBER_STATE_FRESH,
    suspended = YC_FIBER_STATE_SUSPENDED,
    running = YC_FIBER_STATE_RUNNING,
    done = YC_FIBER_STATE_DONE,
    destroyed
};

enum class Role : std::uint8_t {
    plain,     // made by yc_fiber_create
    task,      // the scheduler's
    coroutine, // runs a stackful coroutine
    thread     // stands for the code outside any fiber
};

// Kept small, since there may be millions: until it starts, two fields hold its function.
struct Fiber : Context {
    Stack *stack;
    Fiber *resumer;
    union {
        std::byte *saved; // kept while it runs, for the next eviction
        yc_fiber_function function;
    };
    union {
        yc_guard *cleanups;
        void *argument;
    };
    std::uint32_t live_size; // of the stack bytes in `saved`
    SizeClass saved_class;
    FiberState state;
    Role role;
    bool displacing : 1;  // it took its stack from a fiber that is still running
    bool must_unwind : 1; // destroying it means resuming it once more
    bool cancelled : 1;
    bool resumed_carefully : 1; // its resumer waits in resume_carefully
};

// A switch for which the stack in use must be replaced first.
struct Move {
    Fiber *incoming;
    Fiber *from, *to;
    void *value;
    yc_fiber_status status;
};

// What a checked switch has to undo when it comes back.
struct Departure {
    checkers::ShownRange *shown;
    void *fake_stack;
};

struct Engine {
    Context *current;
    ExceptionState *exceptions;
    bool checked; // a sanitizer or Valgrind is watching

    Fiber thread;
    Stack thread_stack;
    Fiber mover; // carries out a Move from a stack of its own
    Move move;
    ExceptionState no_exceptions; // stands in where the program has no C++ runtime

    // For checked switches.
    Fiber *departed;
    void *thread_checker_state;
    Departure thread_departure;

    Pool plain_fibers{sizeof(Fiber)};
    StackStore stacks;
    SaveStore saves;
    std::byte *signal_stack;
    std::byte *ballast; // address space to give up when a cancellation finds no memory

    // For the thread's end.
    struct Part : EnginePart {
        Engine *engine;
    } part;
    Fiber *unwound; // the latest that pthread_exit or a cancellation has ended
    bool has_suspended_cleanup;
    bool has_run_cleanup;

    [[nodiscard]] Fiber &running() const { return *static_cast<Fiber *>(current); }
    [[nodiscard]] bool is_in_fiber() const { return current != &thread; }
};

// NOLINTNEXTLINE(bugprone-dynamic-static-initializers): __thread allows none
extern YC_THREAD_LOCAL Engine *engine_of_thread;
#define this_engine YC_OWN_COPY(engine_of_thread)

Engine *start_engine();
// Needed again when the thread ends, since MinGW may have freed the first by then.
void find_exception_state(Engine &engine);
// Its fibers and tasks must have been freed.
void free_engine(Engine &engine);

// Null without memory.
inline Engine *need_engine() {
    Engine *engine = this_engine;
    return YC_LIKELY(engine) ? engine : start_engine();
}

void drop_ballast(Engine &engine);
void restore_ballast(Engine &engine);

} // namespace yc::runtime
