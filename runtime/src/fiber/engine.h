// A fiber's record, and what each thread keeps to run fibers.
#pragma once

#include "context.h"
#include "pool.h"
#include "save_store.h"
#include "stack.h"

#include <cstdint>

namespace yc::runtime {

enum class State : std::uint8_t {
    fresh = YC_FIBER_STATE_FRESH,
    suspended = YC_FIBER_STATE_SUSPENDED,
    running = YC_FIBER_STATE_RUNNING,
    done = YC_FIBER_STATE_DONE,
    destroyed
};

enum class Role : std::uint8_t { plain, task, coroutine, thread };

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
    State state;
    Role role;
    bool displacing : 1;  // it took its stack from a fiber that is still running
    bool must_unwind : 1; // destroying it means resuming it once more
    bool cancelled : 1;
};

// The C++ ABI's per-thread record.
struct ExceptionState {
    void *caught;
    unsigned uncaught;
};

// A switch for which the stack in use must be replaced first.
struct Move {
    Fiber *incoming;
    Fiber *from, *to;
    void *value;
    yc_fiber_status status;
};

struct Engine {
    Context *current;
    ExceptionState *exceptions;
    bool checked; // AddressSanitizer or Valgrind is watching

    Fiber thread; // stands for the code outside any fiber
    Stack thread_stack;
    Fiber mover; // carries out a Move from a stack of its own
    Move move;
    ExceptionState no_exceptions; // stands in where the program has no C++ runtime

    // Left by one side of a checked switch for the other.
    Fiber *departed;
    yc_fiber_function starting;

    Pool plain_fibers{sizeof(Fiber)};
    StackStore stacks;
    SaveStore saves;
    std::byte *signal_stack;
    std::byte *ballast; // address space to give up when a cancellation finds no memory
    void (*at_exit)();  // the scheduler's, which holds fibers too

    [[nodiscard]] Fiber &running() const { return *static_cast<Fiber *>(current); }
};

// Other C libraries refuse this faster model in a library that is loaded late.
#ifdef __GLIBC__
#define YC_THREAD_LOCAL __thread __attribute__((tls_model("initial-exec")))
#else
#define YC_THREAD_LOCAL __thread
#endif

// NOLINTNEXTLINE(bugprone-dynamic-static-initializers): __thread allows none
extern YC_THREAD_LOCAL Engine *this_engine;

Engine *start_engine();

// Null without memory.
inline Engine *need_engine() {
    Engine *engine = this_engine;
    return YC_LIKELY(engine) ? engine : start_engine();
}

void drop_ballast(Engine &engine);
void restore_ballast(Engine &engine);

} // namespace yc::runtime
