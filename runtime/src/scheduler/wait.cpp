#include "wait.h"

#include "repeated_waits.h"

namespace yc {
namespace runtime {
namespace {

// True if the wait had a `call` instead.
inline bool leave_queue_or_timers(yc_wait &wait) {
    if (is_in_queue(wait))
        leave_queue(wait);
    else if (is_pending(wait) && is_timer(wait.kind))
        this_scheduler->timers.remove(wait);
    else
        return true;
    return false;
}

// The record stays readable until the next wait begins.
inline void close_wait(yc_wait &wait) {
    wait.kind = wait_kind::none;
    if (wait.turn == this_turn.number && this_turn.pending > 0)
        this_turn.pending--;
    if (YC_HAS_LIBC && wait.task == no_task) // a driver's
        return;
    Scheduler *scheduler = this_scheduler;
    if (YC_HAS_LIBC && !scheduler)
        report_misuse(wait.where, "yieldc: a coroutine left its thread during this wait");
    Task &task = scheduler->tasks[static_cast<TaskIndex>(wait.task)];
    detach_wait(task, wait);
    if (wait.use != wait_use::polled && &wait != scheduler->own_wait(task))
        release_wait(scheduler, wait);
}

yc_wait *borrow_wait(Scheduler &scheduler, Task &task) {
    yc_wait *wait = scheduler.own_wait(task);
    if (!wait || wait->kind != wait_kind::none)
        wait = allocate_wait(&scheduler);
    return wait;
}

yc_task_status block(Scheduler &scheduler, yc_wait &wait) {
    Task &self = *scheduler.current;
    yc_task_status status = YC_TASK_OK;
    do { // since a wait of a coroutine that it drives may stir it too
        self.state = TaskState::blocked;
        if (!is_pending(wait))
            enqueue(scheduler, self);
        status = is_fiber(self) ? scheduler.fibers->suspend() : run_until_main(scheduler);
    } while (status == YC_TASK_OK && is_pending(wait));
    if (YC_LIKELY(status == YC_TASK_OK))
        return take_outcome(wait);
    unlist(scheduler, self);
    cancel_wait(wait);
    return status;
}

} // namespace

yc_wait *allocate_wait(Scheduler *scheduler) {
    yc_wait *wait = !YC_HAS_LIBC || scheduler ? scheduler->spare_waits : nullptr;
    if (!wait)
        return new_wait();
    scheduler->spare_waits = wait->owner.sibling;
    return wait;
}

void release_wait(Scheduler *scheduler, yc_wait &wait) {
    if (YC_HAS_LIBC && !scheduler) {
        delete_wait(wait);
        return;
    }
    wait.owner.sibling = scheduler->spare_waits;
    scheduler->spare_waits = &wait;
}

yc_wait *take_offer(Scheduler *scheduler) {
    yc_wait *wait = this_turn.offer;
    if (YC_UNLIKELY(needs_stand_in(scheduler, *wait))) {
        yc_wait *stand_in = allocate_wait(scheduler);
        if (!stand_in)
            return nullptr;
        wait->kind = wait_kind::moved;
        wait->with.value = stand_in;
        wait = stand_in;
    }
    this_turn.offer = nullptr;
    wait->use = wait_use::polled;
    return wait;
}

void start_record(yc_wait &wait, const WaitCall &call) {
    wait.as.call.type = nullptr;
    wait.as.call.object = call.object;
    wait.with.value = call.value;
    wait.where = call.where;
    wait.kind = call.kind;
    wait.status = YC_TASK_PENDING;
    wait.turn = static_cast<unsigned char>(this_turn.number - 1); // not counted yet
}

void attach_wait(Task &task, yc_wait &wait) {
    yc_wait **link = &task.waits;
    while (*link)
        link = &(*link)->owner.sibling;
    *link = &wait;
    wait.owner.sibling = nullptr;
    wait.task = task.index;
}

void detach_wait(Task &task, const yc_wait &wait) {
    yc_wait **link = &task.waits;
    for (; *link != &wait; link = &(*link)->owner.sibling)
        if (YC_HAS_LIBC && !*link)
            report_misuse(wait.where, "yieldc: a coroutine's frame was moved, copied or taken to "
                                      "another thread during this wait");
    *link = wait.owner.sibling;
}

yc_task_status check_may_wait(Scheduler &scheduler) {
    Task &self = *scheduler.current;
    if (self.cancelling)
        return YC_TASK_CANCELLING;
    if (this_turn.offer)
        return YC_HAS_LIBC && this_turn.driver ? YC_TASK_NESTED : YC_TASK_OK;
    if (&self == scheduler.main)
        return scheduler.is_in_loop ? YC_TASK_BUSY : YC_TASK_OK;
    if (scheduler.is_in_nested_fiber(self))
        return YC_TASK_NESTED;
    return YC_UNLIKELY(self.has_repeated) ? give_up_earlier_wait(scheduler) : YC_TASK_OK;
}

yc_wait *open_wait(Scheduler &scheduler, const WaitCall &call, yc_task_status &status) {
    status = check_may_wait(scheduler);
    if (status != YC_TASK_OK)
        return nullptr;
    Task &self = *scheduler.current;
    const bool is_offered = this_turn.offer != nullptr;
    yc_wait *wait = is_offered ? take_offer(&scheduler) : borrow_wait(scheduler, self);
    status = YC_TASK_NO_MEMORY;
    if (!wait)
        return nullptr;
    start_record(*wait, call);
    attach_wait(self, *wait);
    if (is_offered)
        return wait;
    if (is_fiber(self) || &self == scheduler.main) {
        wait->use = wait_use::blocking;
    } else {
        wait->use = wait_use::repeated_unseen;
        set_arm_path(*wait, this_turn.arm_path);
        self.has_repeated = true;
    }
    return wait;
}

yc_task_status await_outcome(yc_wait &wait) {
    if (wait.use == wait_use::blocking)
        return block(*this_scheduler, wait);
    count_pending(wait);
    return YC_TASK_PENDING;
}

yc_task_status take_outcome(yc_wait &wait) {
    close_wait(wait);
    const auto status = static_cast<yc_task_status>(wait.status);
    const yc_waker_type *type = wait.as.call.type;
    return type && type->finish ? type->finish(&wait, status) : status;
}

void withdraw_wait(yc_wait &wait, yc_task_status status) {
    const bool was_woken = !is_pending(wait);
    const yc_waker_type *type = leave_queue_or_timers(wait) ? wait.as.call.type : nullptr;
    if (!was_woken)
        wait.status = static_cast<signed char>(status); // so that no wake counts any more
    if (type && type->cancel)
        type->cancel(&wait, was_woken);
    wait.as.call.type = nullptr;
    wait.status = static_cast<signed char>(status);
}

void cancel_wait(yc_wait &wait) {
    withdraw_wait(wait, YC_TASK_CANCELLED);
    close_wait(wait);
}

void end_wait(yc_wait &wait, yc_task_status status, const yc_waker_type *type, void *object) {
    leave_queue_or_timers(wait);
    wait.as.call.type = type;
    wait.as.call.object = object;
    wait.status = static_cast<signed char>(status);
    Scheduler &scheduler = *this_scheduler;
    stir(scheduler, scheduler.tasks[static_cast<TaskIndex>(wait.task)]);
}

void cancel_waits(Scheduler &scheduler, Task &task) {
    unlist(scheduler, task);
    for (;;) {
        yc_wait *wait = task.waits;
        if (wait && wait->kind == wait_kind::member)
            wait = wait->owner.sibling;
        if (!wait)
            return;
        cancel_wait(*wait);
    }
}

} // namespace runtime
} // namespace yc
