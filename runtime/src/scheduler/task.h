// A task's record. Tasks name one another by 32-bit index, since there may be millions.
#pragma once

#include "../fiber/engine.h"

#include <cstdint>

namespace yc::runtime {

using TaskIndex = std::uint32_t;
constexpr TaskIndex no_task = 0;

struct TaskList {
    TaskIndex first, last;
    std::uint32_t count;
};

// A permit goes straight to the first waiter, so that no later task can take it meanwhile.
struct Semaphore {
    TaskList waiters;
    std::size_t permits;
    std::size_t unreturned_waits;
};

enum class TaskKind : std::uint8_t { fiber, handle, main };
enum class TaskState : std::uint8_t {
    unused,
    ready,
    running,
    blocked,
    done,
    cancelled,
    failed,
    threw
};

// Set from the start of a wait until the task has run again and taken the outcome.
enum class Wait : std::uint8_t {
    none,
    turn,
    join,
    sleep,
    park,
    timed_park,
    send,
    receive,
    condition, // a handle's own yc_wait_until
    input,     // a handle's yc_receive
    all_tasks
};

// What a task that is a coroutine has in place of a fiber.
struct TaskHandle : yc_handle {
    const char *wait_site; // of its latest wait; `where` is cleared at each turn
    bool is_awaited;       // yc_task_await has seen that wait's YC_TASK_PENDING
};

struct Task {
    union {
        Fiber fiber;
        TaskHandle handle;
    };
    union {
        const char *where;
        void *result;    // of a finished fiber
        void *exception; // of a handle that threw
    };
    union {
        TaskIndex joined;
        std::uint32_t timer; // its place in the heap
        Semaphore *semaphore;
    };
    TaskIndex index, previous, next, joiner;
    std::uint32_t generation;
    TaskState state;
    Wait wait;
    std::int8_t outcome; // a yc_task_status
    TaskKind kind : 2;
    bool active : 1; // its code, or its cleanups, are in the middle of a call
    bool cancelling : 1;
    bool detached : 1;
    bool woken : 1;

    [[nodiscard]] yc_task id() const { return yc_task{generation} << 32 | index; }
    [[nodiscard]] bool finished() const {
        return state == TaskState::done || state == TaskState::cancelled ||
               state == TaskState::failed || state == TaskState::threw;
    }
};

} // namespace yc::runtime
