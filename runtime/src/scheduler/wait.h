// One wait of a task. A task has a list of them, since each arm of a race has its own.
//
// Every waiting call goes like this:
//
//     if (has_early_answer(scheduler, call, status))     a repeat, or the task is to stop
//         return status;
//     ...return if there is no need to wait...
//     yc_wait *wait = open_wait(scheduler, call, status);
//     ...return the status if that is null...
//     ...tell the thing that it waits for, which will call end_wait...
//     return await_outcome(*wait);
//
// While its status is YC_TASK_PENDING, the record's `as` holds its links in a queue, or its place
// among the timers, or else a `call`. Once it is over, it always holds a `call`. That says how the
// waiter takes what it was given, and how to pass that on if the wait is cancelled first.
#pragma once

#include "scheduler.h"

namespace yc {
namespace runtime {

// A namespace, since the public record holds these as plain bytes.
namespace wait_kind {
enum : unsigned char {
    // No task knows of these.
    none,
    offered,
    moved,  // `with.value` is its stand-in
    loaded, // a sleep of `with.time` that has yet to start
    // In a queue.
    send,
    receive,
    lock,
    acquire,
    event,
    member, // no wait, but a task's place in a group
    // Among the timers.
    sleep,
    timed_park,
    // With a `call` from the start.
    waker,
    bell,
    park,
    join,
    group,
    turn,
    all_tasks
};
} // namespace wait_kind

// How the waiter learns the outcome.
namespace wait_use {
enum : unsigned char {
    polled,          // by yc_await. The record is its frame's, or a stand-in for that
    blocking,        // by a fiber or main. This and the rest are borrowed from the scheduler
    repeated_unseen, // see repeated_waits.h
    repeated
};
} // namespace wait_use

// Stands for the owner of a mutex that has been given to a waiter which has yet to go on.
constexpr yc_task promised_owner = ~yc_task{0};

struct WaitCall {
    unsigned char kind;
    void *object; // what it waits for
    void *value;
    const char *where;
};

inline bool is_pending(const yc_wait &wait) {
    return wait.status == YC_TASK_PENDING;
}

inline bool is_in_queue(const yc_wait &wait) {
    return is_pending(wait) && wait.kind >= wait_kind::send && wait.kind <= wait_kind::member;
}

inline bool is_timer(unsigned char kind) {
    return kind == wait_kind::sleep || kind == wait_kind::timed_park;
}

// The record that a yc_await's wait is really in.
inline yc_wait &in_effect(const yc_wait &wait) {
    const bool is_moved = YC_HAS_LIBC && wait.kind == wait_kind::moved;
    return is_moved ? *static_cast<yc_wait *>(wait.with.value) : const_cast<yc_wait &>(wait);
}

// Queues.

inline yc_wait *first_in(const yc_links &queue) {
    return reinterpret_cast<yc_wait *>(queue.next);
}

inline void link_before(yc_links &next, yc_links &added) {
    added.previous = next.previous ? next.previous : &next;
    added.next = &next;
    added.previous->next = &added;
    next.previous = &added;
}

inline void join_queue(yc_links &queue, yc_wait &wait) {
    link_before(queue, wait.as.links);
}

// An empty queue holds nulls, so that it can start as zeros and be moved.
inline void leave_queue(const yc_wait &wait) {
    yc_links *next = wait.as.links.next;
    yc_links *previous = wait.as.links.previous;
    previous->next = next == previous ? nullptr : next;
    next->previous = next == previous ? nullptr : previous;
}

// The waiter's side.

// If the task is repeating this call, sets `status` to what it is to give.
bool answer_repeat(Scheduler &scheduler, const WaitCall &call, yc_task_status &status);

inline bool is_repeat(Scheduler &scheduler, const WaitCall &call, yc_task_status &status) {
    return YC_UNLIKELY(scheduler.current->has_repeated) && answer_repeat(scheduler, call, status);
}

inline bool has_early_answer(Scheduler &scheduler, const WaitCall &call, yc_task_status &status) {
    if (is_repeat(scheduler, call, status))
        return true;
    status = YC_TASK_STOPPED;
    return YC_UNLIKELY(scheduler.current->stopping);
}

// Why the running task can't begin a wait, or YC_TASK_OK.
yc_task_status check_may_wait(Scheduler &scheduler);
// A pending wait of the running task, with no type. If null, `status` says why.
yc_wait *open_wait(Scheduler &scheduler, const WaitCall &call, yc_task_status &status);
// Gives YC_TASK_PENDING to a coroutine. For others it blocks, and gives the outcome or an error.
yc_task_status await_outcome(yc_wait &wait);
// Closes a wait that is over. This may throw.
yc_task_status take_outcome(yc_wait &wait);
// Closes any wait, and passes on whatever it was given.
void cancel_wait(yc_wait &wait);

// Counts a wait among those that the turn has found pending, once.
inline void count_pending(yc_wait &wait) {
    if (wait.turn != this_turn.number)
        this_turn.pending++;
    wait.turn = this_turn.number;
}

// The other side.

// Ends a pending wait of a task, and stirs that. `type` and `object` become its `call`.
void end_wait(yc_wait &wait, yc_task_status status, const yc_waker_type *type, void *object);
// Undoes a wait, which stays open with this status.
void withdraw_wait(yc_wait &wait, yc_task_status status);
// Cancels all of a live task's waits, and takes it off the lists. It stays in its group.
void cancel_waits(Scheduler &scheduler, Task &task);

// Records and lists.

// From the spare ones, or null. It outlives the scheduler unless it is given back.
yc_wait *allocate_wait(Scheduler *scheduler);
void release_wait(Scheduler *scheduler, yc_wait &wait);
// Takes the record on offer, or makes a stand-in for it. Null without memory.
yc_wait *take_offer(Scheduler *scheduler);
void start_record(yc_wait &wait, const WaitCall &call);
void attach_wait(Task &task, yc_wait &wait);
void detach_wait(Task &task, const yc_wait &wait);

} // namespace runtime
} // namespace yc
