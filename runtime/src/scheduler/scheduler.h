// What each thread keeps to run tasks.
//
// Main is a task like any other, except that it waits by running the rest. Nothing reads or writes
// through a waiting task's pointers, since its stack may be elsewhere: a task is told only that it
// may go on, and then fetches its own result or value.
#pragma once

#include "../platform/thread_local.h"
#include "task.h"

#if YC_HAS_LIBC
#include "hosted/host.h"
#else
#include "bare/host.h"
#endif

namespace yc {
namespace runtime {

// Here and in Host, a function pointer is set by the first call that needs it, so that a program
// links only what it uses.
struct Scheduler : Host {
    Task *current;
    Task *main;
    TaskList ready;
    TaskList polling;
    TaskIndex live;        // not counting main
    TaskIndex round_turns; // left until timers and conditions are looked at again
    bool progressed;       // since the conditions were last polled
    bool is_in_loop;       // main is running the tasks
    bool has_rings;        // written under the bells' lock, and read without it
    TaskIndex bell_waits;
    yc_bell *rung; // under that lock, latest first
    yc_wait *spare_waits;
    void (*deliver_rings)(Scheduler &scheduler);
    void (*leave_group)(Scheduler &scheduler, Task &member, yc_wait &membership);
};

// NOLINTBEGIN(bugprone-dynamic-static-initializers): __thread allows none
extern YC_THREAD_LOCAL Scheduler *scheduler_of_thread;
#define this_scheduler YC_OWN_COPY(scheduler_of_thread)
// What the coroutine that is being resumed has done so far. It exists without a scheduler too.
extern YC_THREAD_LOCAL yc_turn turn_of_thread;
#define this_turn YC_OWN_COPY(turn_of_thread)
// NOLINTEND(bugprone-dynamic-static-initializers)

// A condition may depend on the clock or another thread, so it is polled even when all is quiet.
constexpr uint32_t poll_interval = 1000000;

// Null without memory, or on bare metal before yc_scheduler_init.
inline Scheduler *need_scheduler() {
    Scheduler *scheduler = this_scheduler;
    return YC_LIKELY(scheduler) ? scheduler : start_scheduler();
}

inline Task *find_task(yc_task id) {
    return this_scheduler ? this_scheduler->tasks.find(id) : nullptr;
}

inline void unlink_task(Scheduler &scheduler, TaskList &list, const Task &task) {
    (task.previous ? scheduler.tasks[task.previous].next : list.first) = task.next;
    (task.next ? scheduler.tasks[task.next].previous : list.last) = task.previous;
    list.count--;
}

inline void append_task(Scheduler &scheduler, TaskList &list, Task &task) {
    task.previous = list.last;
    task.next = no_task;
    (list.last ? scheduler.tasks[list.last].next : list.first) = task.index;
    list.last = task.index;
    list.count++;
}

inline void enqueue(Scheduler &scheduler, Task &task) {
    task.state = TaskState::ready;
    append_task(scheduler, scheduler.ready, task);
}

inline void enqueue_first(Scheduler &scheduler, Task &task) {
    TaskList &ready = scheduler.ready;
    task.state = TaskState::ready;
    task.previous = no_task;
    task.next = ready.first;
    (ready.first ? scheduler.tasks[ready.first].previous : ready.last) = task.index;
    ready.first = task.index;
    ready.count++;
}

// Takes a live task off whichever list it is on, and leaves it as running.
void unlist(Scheduler &scheduler, Task &task);

// Gives a live task another turn, since something that it waits for has happened.
inline void stir(Scheduler &scheduler, Task &task) {
    task.polled = false;
    if (task.state == TaskState::running) {
        task.stirred = true;
    } else if (task.state != TaskState::ready) {
        if (YC_UNLIKELY(task.state == TaskState::polling))
            unlist(scheduler, task);
        enqueue(scheduler, task);
        scheduler.announce_work();
    }
}

inline void begin_turn(Scheduler &scheduler, Task &task) {
    task.state = TaskState::running;
    task.active = true;
    scheduler.current = &task;
}

inline void end_turn(Scheduler &scheduler, Task &task) {
    task.active = false;
    scheduler.current = scheduler.main;
}

// Member by member, since a compiler may call memset for the whole.
inline void reset_turn(uint8_t number) {
    this_turn.offer = nullptr;
    this_turn.driver = nullptr;
    this_turn.arm_path = 0;
    this_turn.pending = 0;
    this_turn.number = number;
    this_turn.polls = false;
    this_turn.wants_input = false;
}

// Whether main may run the tasks now.
inline bool is_at_rest(const Scheduler &scheduler) {
    return scheduler.current == scheduler.main && !scheduler.is_in_loop;
}

// Runs other tasks until it is main's turn.
yc_task_status run_until_main(Scheduler &scheduler);
// Gives the ready tasks a turn. False if one found no memory.
bool run_round(Scheduler &scheduler);
// Until a timer or a condition needs looking at.
uint64_t idle_time(Scheduler &scheduler);
// What yc_task_yield does wherever a fiber can't simply switch.
yc_task_status wait_for_turn(const char *where);

// The life of a task, in task_life.cpp.

yc_task admit_task(Scheduler &scheduler, Task &task);
// `result` is a fiber's, or a handle's exception.
void finish_task(Scheduler &scheduler, Task &task, TaskState state, void *result);
// Runs the cleanups of a task that is not active, and ends it in `state`.
void stop_task(Scheduler &scheduler, Task &task, TaskState state);
// Frees what is left of a finished task. An exception that it holds is fatal if it is detached.
void forget_task(Scheduler &scheduler, Task &task);
// Forgets a finished task, and gives what a join of it gives, or throws its exception.
yc_task_status collect_task(Scheduler &scheduler, Task &task, void *result);

} // namespace runtime
} // namespace yc
