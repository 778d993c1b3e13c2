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

// The members that are used most come first, where the shortest instructions reach them.
struct SchedulerCore {
    bool progressed;        // since the conditions were last polled
    bool has_rings;         // written under the bells' lock, and read without it
    yc_task_status refusal; // of the latest wait that could not begin
    Task *current;
    Task *main;
    TaskList ready;
    TaskList polling;
    unsigned live;        // not counting main
    unsigned round_turns; // left until timers and conditions are looked at again
    unsigned bell_waits;
    yc_bell *rung; // under the bells' lock, latest first

    // Each is set by the first call that needs it, so that a program links only what it uses.
    void (*deliver_rings)(Scheduler &scheduler);
    void (*tell_joiner)(Scheduler &scheduler, Task &task);
    void (*leave_group)(Scheduler &scheduler, Task &member, yc_wait &membership);
};

struct Scheduler : SchedulerCore, Host {};

// NOLINTBEGIN(bugprone-dynamic-static-initializers): __thread allows none
extern YC_THREAD_LOCAL Scheduler *scheduler_of_thread;
#define this_scheduler YC_OWN_COPY(scheduler_of_thread)
// What the coroutine that is being resumed has done so far. It exists without a scheduler too.
extern YC_THREAD_LOCAL yc_turn turn_of_thread;
#define this_turn YC_OWN_COPY(turn_of_thread)
// NOLINTEND(bugprone-dynamic-static-initializers)

// A condition may depend on the clock or another thread, so it is polled even when all is quiet.
constexpr Span poll_interval = 1000000;
constexpr Span forever = static_cast<Span>(YC_FOREVER);

// Null without memory, or on bare metal before yc_scheduler_init.
inline Scheduler *need_scheduler() {
    Scheduler *scheduler = this_scheduler;
    return YC_LIKELY(scheduler) ? scheduler : start_scheduler();
}

inline Task *find_task(yc_task id) {
    return this_scheduler ? this_scheduler->tasks.find(id) : nullptr;
}

YC_ONE_COPY inline void enqueue(Scheduler &scheduler, Task &task) {
    task.state = TaskState::ready;
    scheduler.tasks.push_back(scheduler.ready, task);
}

inline void enqueue_first(Scheduler &scheduler, Task &task) {
    task.state = TaskState::ready;
    scheduler.tasks.push_front(scheduler.ready, task);
}

inline bool round_is_over(const Scheduler &scheduler) {
    return scheduler.round_turns == 0 || scheduler.ready.count == 0;
}

// For the first that is ready.
inline void dequeue(Scheduler &scheduler, const Task &task) {
    scheduler.tasks.remove(scheduler.ready, task);
    scheduler.round_turns--;
}

// Takes a live task off whichever list it is on, and leaves it as running.
inline void unlist(Scheduler &scheduler, Task &task) {
    if (task.state == TaskState::ready)
        scheduler.tasks.remove(scheduler.ready, task);
    else if (task.state == TaskState::polling)
        scheduler.tasks.remove(scheduler.polling, task);
    task.state = TaskState::running;
}

// Gives a live task another turn, since something that it waits for has happened.
YC_ONE_COPY inline void stir(Scheduler &scheduler, Task &task) {
    if (YC_HAS_LIBC)
        task.polled = false;
    if (task.state == TaskState::running) {
        task.stirred = true;
    } else if (task.state != TaskState::ready) {
        if (YC_UNLIKELY(task.state == TaskState::polling))
            scheduler.tasks.remove(scheduler.polling, task);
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

enum class Goal : bool { one_round, turn_of_main };
yc_task_status run_tasks(Scheduler &scheduler, Goal goal);

// For main, once it has blocked. It is running again after an error too.
inline yc_task_status run_until_main(Scheduler &scheduler) {
    const yc_task_status status = run_tasks(scheduler, Goal::turn_of_main);
    scheduler.announce_work(); // what the last step told another loop is out of date
    return status;
}

// What yc_task_yield does wherever a fiber can't simply switch.
yc_task_status wait_for_turn(const char *where);

// The life of a task, in task_life.cpp.

inline yc_task admit_task(Scheduler &scheduler, Task &task) {
    scheduler.live++;
    enqueue(scheduler, task);
    scheduler.announce_work();
    return id_of(task);
}

// Ends a task that is on no list, and runs its cleanups unless it has returned or thrown. `result`
// is a fiber's, or a handle's exception.
void finish_task(Scheduler &scheduler, Task &task, TaskState state, void *result);

// For a task that is not active.
inline void cancel_task(Scheduler &scheduler, Task &task) {
    unlist(scheduler, task);
    finish_task(scheduler, task, TaskState::cancelled, nullptr);
}

// Frees what is left of a finished task. An exception that it holds is fatal if it is detached.
void forget_task(Scheduler &scheduler, Task &task);
// Forgets a finished task, and gives what a join of it gives, or throws its exception.
yc_task_status collect_task(Scheduler &scheduler, Task &task, void *result);

} // namespace runtime
} // namespace yc
