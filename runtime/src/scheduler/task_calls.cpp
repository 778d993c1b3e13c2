// The waiting calls that concern tasks and time, and the calls that end those waits.
#include "wait.h"

using namespace yc::runtime;

namespace {

yc_task_status finish_join(yc_waker *wait, yc_task_status /*status*/) {
    return collect_task(*this_scheduler, *static_cast<Task *>(wait->as.call.object),
                        wait->with.value);
}

void cancel_join(yc_waker *wait, yc_bool /*was_woken*/) {
    static_cast<Task *>(wait->as.call.object)->joiner = no_task;
}

void tell_joiner(Scheduler &scheduler, Task &task) {
    yc_wait *wait = scheduler.tasks[task.joiner].waits;
    while (wait->kind != wait_kind::join || !is_pending(*wait) || wait->as.call.object != &task)
        wait = wait->owner.sibling;
    end_wait(*wait, YC_TASK_OK);
}

void give_wake(Task &task);

void pass_on_wake(yc_waker *wait, yc_bool /*was_woken*/) {
    give_wake(*static_cast<Task *>(wait->as.call.object));
}

const yc_waker_type joining = {nullptr, finish_join, cancel_join};
const yc_waker_type woken_park = {nullptr, nullptr, pass_on_wake};

void give_wake(Task &task) {
    if (is_finished(task))
        return;
    for (yc_wait *wait = task.waits; wait; wait = wait->owner.sibling) {
        if (is_pending(*wait) &&
            (wait->kind == wait_kind::park || wait->kind == wait_kind::timed_park)) {
            grant_wait(*wait, YC_TASK_OK, woken_park, &task);
            return;
        }
    }
    if (task.wants_input && (task.state == TaskState::blocked || task.state == TaskState::polling))
        stir(*this_scheduler, task);
    else
        task.woken = true;
}

[[gnu::always_inline]] inline yc_task_status wait_for_time(unsigned char kind, const char *where,
                                                           uint64_t nanoseconds) {
    Scheduler *scheduler = need_scheduler();
    if (!scheduler)
        return YC_TASK_NO_MEMORY;
    Task &self = *scheduler->current;
    const WaitCall call = {kind, &self, nullptr, where};
    yc_task_status status = YC_TASK_OK;
    if (has_early_answer(*scheduler, call, status))
        return status;
    if (kind != wait_kind::sleep && self.woken) {
        status = check_may_wait(*scheduler);
        self.woken = status != YC_TASK_OK;
        return status;
    }
    if (kind != wait_kind::park && !scheduler->timers.make_room())
        return YC_TASK_NO_MEMORY;
    yc_wait *wait = open_wait(*scheduler, call, status);
    if (!wait)
        return status;
    if (kind != wait_kind::park)
        scheduler->timers.add(*wait, nanoseconds);
    return await_outcome(*wait);
}

} // namespace

yc_task_status yc::runtime::wait_for_turn(const char *where) {
    Scheduler *scheduler = this_scheduler;
    if (!scheduler)
        return YC_TASK_OK;
    const WaitCall call = {wait_kind::turn, nullptr, nullptr, where};
    yc_task_status status = YC_TASK_OK;
    if (is_repeat(*scheduler, call, status))
        return status;
    yc_wait *wait = open_wait(*scheduler, call, status);
    if (!wait)
        return status;
    wait->status = YC_TASK_OK;
    scheduler->current->stirred = true;
    return await_outcome(*wait);
}

yc_task yc_task_current(void) {
    const Scheduler *scheduler = need_scheduler();
    return scheduler ? id_of(*scheduler->current) : 0;
}

yc_task_status yc_task_yield_at(const char *where) {
    const Scheduler *scheduler = this_scheduler;
    return scheduler && is_fiber(*scheduler->current) ? scheduler->fibers->yield(where)
                                                      : wait_for_turn(where);
}

yc_task_status yc_task_yield_to_at(yc_task task, const char *where) {
    Scheduler *scheduler = this_scheduler;
    yc_task_status status = YC_TASK_OK;
    if (scheduler && is_repeat(*scheduler, {wait_kind::turn, nullptr, nullptr, where}, status))
        return status;
    Task *target = find_task(task);
    if (!target)
        return YC_TASK_UNKNOWN;
    if ((status = check_may_wait(*scheduler)))
        return status;
    if (target->state != TaskState::ready && target->state != TaskState::polling)
        return YC_TASK_NOT_READY;
    unlist(*scheduler, *target);
    enqueue_first(*scheduler, *target);
    return yc_task_yield_at(where);
}

yc_task_status yc_task_join_at(yc_task task, void *result, const char *where) {
    Scheduler *scheduler = this_scheduler;
    if (!scheduler)
        return YC_TASK_UNKNOWN;
    Task *target = scheduler->tasks.find(task);
    const WaitCall call = {wait_kind::join, target, result, where};
    yc_task_status status = YC_TASK_OK;
    if (has_early_answer(*scheduler, call, status))
        return status;
    if (!target)
        return YC_TASK_UNKNOWN;
    if (target == scheduler->current || target == scheduler->main)
        return YC_TASK_DEADLOCK;
    if (target->joiner || target->detached || target->grouped)
        return YC_TASK_BUSY;
    if (is_finished(*target))
        return collect_task(*scheduler, *target, result);
    yc_wait *wait = open_wait(*scheduler, call, status);
    if (!wait)
        return status;
    wait->as.call.type = &joining;
    target->joiner = scheduler->current->index;
    scheduler->tell_joiner = tell_joiner;
    return await_outcome(*wait);
}

yc_task_status yc_task_sleep_at(uint64_t nanoseconds, const char *where) {
    return wait_for_time(wait_kind::sleep, where, nanoseconds);
}

yc_task_status yc_task_park_at(uint64_t nanoseconds, const char *where) {
    return wait_for_time(nanoseconds == YC_FOREVER ? wait_kind::park : wait_kind::timed_park, where,
                         nanoseconds);
}

yc_task_status yc_task_wake(yc_task task) {
    Task *target = find_task(task);
    if (!target)
        return YC_TASK_UNKNOWN;
    give_wake(*target);
    return YC_TASK_OK;
}

yc_task_status yc_task_stop(yc_task task) {
    Task *target = find_task(task);
    if (!target)
        return YC_TASK_UNKNOWN;
    if (is_finished(*target) || target->cancelling)
        return YC_TASK_OK;
    target->stopping = true;
    for (yc_wait *wait = target->waits; wait; wait = wait->owner.sibling)
        if (is_pending(*wait) && wait->kind != wait_kind::member)
            withdraw_wait(*wait, YC_TASK_STOPPED);
    stir(*this_scheduler, *target);
    return YC_TASK_OK;
}

yc_bool yc_task_is_stopping(void) {
    return this_scheduler && this_scheduler->current->stopping;
}

yc_bool yc_task_accept_stop(void) {
    if (!yc_task_is_stopping())
        return false;
    this_scheduler->current->stopping = false;
    return true;
}
