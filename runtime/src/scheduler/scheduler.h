// What each thread keeps to run tasks.
//
// Main is a task like any other, except that it waits by running the rest. Nothing reads or writes
// through a waiting task's pointers, since its stack may be elsewhere: a task is told only that it
// may go on, and then fetches its own result or value.
#pragma once

#include "task_table.h"
#include "timers.h"

namespace yc::runtime {

struct Scheduler : SchedulerEnd {
    Engine *engine;
    Task *current;
    Task *main;
    Fiber *host; // where main is while a handle runs
    TaskTable tasks;
    TaskList ready;
    TaskList polling;
    Timers timers;
    std::size_t live;          // not counting main
    std::uint32_t round_turns; // left until timers and conditions are looked at again
    std::uint32_t serial;      // unique in the process
    bool progressed;           // since the conditions were last polled
    bool has_run_handle;

    // So that a wait outside yc_task_await draws its warning once.
    static constexpr std::size_t remembered_sites = 64;
    const char *warned_sites[remembered_sites];
    std::size_t warnings;
};

// NOLINTNEXTLINE(bugprone-dynamic-static-initializers): __thread allows none
extern YC_THREAD_LOCAL Scheduler *this_scheduler;

Scheduler *start_scheduler();

// Null without memory.
inline Scheduler *need_scheduler() {
    Scheduler *scheduler = this_scheduler;
    return scheduler ? scheduler : start_scheduler();
}

inline Task *find_task(yc_task id) {
    return this_scheduler ? this_scheduler->tasks.find(id) : nullptr;
}

inline void enqueue(Scheduler &scheduler, Task &task) {
    task.state = TaskState::ready;
    scheduler.tasks.push_back(scheduler.ready, task);
}

// Fills in how the engine is to end the scheduler.
void prepare_for_thread_end(Scheduler &scheduler);
void free_scheduler(Scheduler &scheduler);

// Runs other tasks until it is main's turn.
yc_task_status run_until_main(Scheduler &scheduler);

// Runs the cleanups of a task that is not active, and ends it in `state`.
void stop_task(Scheduler &scheduler, Task &task, TaskState state);
// Frees what is left of a finished task. An exception that it holds is fatal if it is detached.
void forget_task(Scheduler &scheduler, Task &task);

} // namespace yc::runtime
