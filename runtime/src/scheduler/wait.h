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
    loaded, // a sleep of `with.time`, which its `call` starts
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
    turn
};
} // namespace wait_kind

// How the waiter learns the outcome.
namespace wait_use {
enum : unsigned char {
    polled,   // by yc_await. The record is its frame's, or a stand-in for that
    blocking, // by a fiber or main. This and the rest are borrowed from the scheduler
    repeated  // see repeated_waits.h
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

inline bool is_repeated(const yc_wait &wait) {
    return wait.use == wait_use::repeated;
}

// Whether it belongs to a yc_driver, and so to no task.
inline bool is_driven(const yc_wait &wait) {
    return YC_HAS_LIBC && wait.task == no_task;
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

// Records and lists.

// The arguments of one yc_await's call may resume a frame that makes another. Bare metal has no
// room for that.
inline yc_wait *outer_offer(const yc_wait &offered) {
    return YC_HAS_LIBC ? offered.owner.sibling : nullptr;
}

// Takes the record on offer, or makes a stand-in for it. Null without memory.
inline yc_wait *take_offer(Scheduler *scheduler) {
    yc_wait *wait = this_turn.offer;
    yc_wait *outer = outer_offer(*wait);
    if (YC_UNLIKELY(needs_stand_in(scheduler, *wait))) {
        yc_wait *stand_in = allocate_wait(scheduler);
        if (!stand_in)
            return nullptr;
        wait->kind = wait_kind::moved;
        wait->with.value = stand_in;
        wait = stand_in;
    }
    this_turn.offer = outer;
    note_stack_depth(this_turn);
    wait->use = wait_use::polled;
    return wait;
}

inline void start_record(yc_wait &wait, unsigned char kind, const char *where) {
    wait.as.call.type = nullptr;
    wait.where = where;
    wait.kind = kind;
    wait.status = YC_TASK_PENDING;
    wait.turn = static_cast<unsigned char>(this_turn.number - 1); // not counted yet
}

inline void attach_wait(Task &task, yc_wait &wait) {
    yc_wait **link = &task.waits;
    while (*link)
        link = &(*link)->owner.sibling;
    *link = &wait;
    wait.owner.sibling = nullptr;
    wait.task = task.index;
}

inline void detach_wait(Task &task, const yc_wait &wait) {
    yc_wait **link = &task.waits;
    for (; *link != &wait; link = &(*link)->owner.sibling)
        if (YC_HAS_LIBC && !*link)
            report_misuse(wait.where, "yieldc: a coroutine's frame was moved, copied or taken to "
                                      "another thread during this wait");
    *link = wait.owner.sibling;
}

// False for a park, since that is for the wakes of its own task.
inline bool move_wait(yc_wait &wait, Task &from, Task &to) {
    if (wait.kind == wait_kind::park || wait.kind == wait_kind::timed_park)
        return false;
    if (wait.kind == wait_kind::join && wait.as.call.type)
        static_cast<Task *>(wait.as.call.object)->joiner = to.index;
    detach_wait(from, wait);
    attach_wait(to, wait);
    return true;
}

// The waiter's side.

// What a call is to give if the task is repeating it, or else `no_answer`.
YC_OPTIONAL int answer_repeat(unsigned char kind, const void *object, void *value,
                              const char *where);
constexpr int no_answer = YC_TASK_PENDING + 1;
// For a task that begins a wait, perhaps without having taken the outcome of its last.
YC_OPTIONAL yc_task_status give_up_earlier_wait(Scheduler &scheduler);

[[gnu::always_inline]] inline bool is_repeat(const Scheduler &scheduler, const WaitCall &call,
                                             yc_task_status &status) {
    if (YC_LIKELY(!scheduler.current->has_repeated))
        return false;
    const int answer = answer_repeat(call.kind, call.object, call.value, call.where);
    if (answer == no_answer)
        return false;
    status = static_cast<yc_task_status>(answer);
    return true;
}

[[gnu::always_inline]] inline bool has_early_answer(const Scheduler &scheduler,
                                                    const WaitCall &call, yc_task_status &status) {
    if (is_repeat(scheduler, call, status))
        return true;
    status = YC_TASK_STOPPED;
    return YC_UNLIKELY(scheduler.current->stopping);
}

// Why the running code can't wait, or YC_TASK_OK.
[[gnu::always_inline]] inline yc_task_status check_caller(Scheduler &scheduler) {
    const Task &self = *scheduler.current;
    if (self.cancelling)
        return YC_TASK_CANCELLING;
    if (this_turn.offer)
        return YC_HAS_LIBC && this_turn.driver ? YC_TASK_NESTED : YC_TASK_OK;
    if (&self == scheduler.main) // a poller's callbacks run as main
        return scheduler.is_in_loop ? YC_TASK_BUSY : YC_TASK_OK;
    return scheduler.is_in_nested_fiber(self) ? YC_TASK_NESTED : YC_TASK_OK;
}

// The same, also if its last wait is in the way.
inline yc_task_status check_may_wait(Scheduler &scheduler) {
    const yc_task_status status = check_caller(scheduler);
    if (status != YC_TASK_OK || this_turn.offer || !scheduler.current->has_repeated)
        return status;
    return give_up_earlier_wait(scheduler);
}

// A pending wait of the running task, with no `call`. If null, the scheduler's `refusal` says why.
yc_wait *claim_wait(Scheduler &scheduler, unsigned char kind, const char *where);

[[gnu::always_inline]] inline yc_wait *open_wait(Scheduler &scheduler, const WaitCall &call,
                                                 yc_task_status &status) {
    yc_wait *wait = claim_wait(scheduler, call.kind, call.where);
    if (!wait) {
        status = scheduler.refusal;
    } else if (!is_timer(call.kind)) {
        wait->as.call.object = call.object;
        wait->with.value = call.value;
    }
    return wait;
}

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

// Ends a pending wait of a task, and stirs that.
void end_wait(yc_wait &wait, yc_task_status status);

// The same for a wait in a queue or among the timers, which is given something.
inline void grant_wait(yc_wait &wait, yc_task_status status, const yc_waker_type &type,
                       void *object) {
    end_wait(wait, status);
    wait.as.call.type = &type;
    wait.as.call.object = object;
}

// Undoes a wait, which stays open with this status.
void withdraw_wait(yc_wait &wait, yc_task_status status);

// Cancels all of a live task's waits. It stays in its group.
YC_ONE_COPY inline void cancel_waits(const Task &task) {
    while (yc_wait *wait = task.grouped ? task.waits->owner.sibling : task.waits)
        cancel_wait(*wait);
}

} // namespace runtime
} // namespace yc
