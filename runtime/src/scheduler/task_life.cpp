// Starting tasks, ending them and forgetting them.
#include "wait.h"

namespace yc {
namespace runtime {
namespace {

// Ends the task's pending wait of this kind for `object`, if it has one.
void end_wait_for(const Task &waiter, unsigned char kind, void *object) {
    for (yc_wait *wait = waiter.waits; wait; wait = wait->owner.sibling)
        if (wait->kind == kind && wait->as.call.object == object && is_pending(*wait))
            end_wait(*wait, YC_TASK_OK, wait->as.call.type, object);
}

// Runs the user's cleanups and destructors as the task, which can neither wait nor be ended.
// `exception` is destroyed too, unless it is null.
void destroy_body(Scheduler &scheduler, Task &task, void *exception) {
    Task *caller = scheduler.current;
    scheduler.current = &task;
    task.cancelling = true;
    task.stopping = false;
    task.active = true;
    if (is_fiber(task)) {
        scheduler.fibers->cancel(scheduler, task);
    } else {
        yc_handle &handle = scheduler.tasks.handle_of(task);
        if (YC_HAS_LIBC && exception)
            handle.type->exceptions->discard(exception);
        yc_handle_destroy(handle);
        handle.frame = nullptr;
    }
    task.active = false;
    scheduler.current = caller;
}

inline bool has_thrown(const Task &task) {
    return YC_HAS_LIBC && task.state == TaskState::threw;
}

// Forgets a task that threw, and throws its exception in the joiner.
void pass_on_exception(Scheduler &scheduler, Task &target) {
    const yc_exceptions &exceptions = *scheduler.tasks.handle_of(target).type->exceptions;
    void *exception = target.exception;
    const Task &self = *scheduler.current;
    // Nothing would stop it from unwinding the scheduler itself.
    if (!is_fiber(self) && &self != scheduler.main &&
        !scheduler.tasks.handle_of(self).type->exceptions)
        exceptions.terminate(exception);
    target.state = TaskState::done;
    forget_task(scheduler, target);
    exceptions.rethrow(exception);
}

} // namespace

yc_task admit_task(Scheduler &scheduler, Task &task) {
    scheduler.live++;
    enqueue(scheduler, task);
    scheduler.announce_work();
    return id_of(task);
}

void finish_task(Scheduler &scheduler, Task &task, TaskState state, void *result) {
    if (task.waits)
        cancel_waits(scheduler, task);
    yc_wait *membership = task.waits;
    task.state = state;
    task.result = result;
    if (membership)
        scheduler.leave_group(scheduler, task, *membership);
    else if (task.joiner)
        end_wait_for(scheduler.tasks[task.joiner], wait_kind::join, &task);
    else if (task.detached)
        forget_task(scheduler, task);
    if (--scheduler.live == 0)
        end_wait_for(*scheduler.main, wait_kind::all_tasks, nullptr);
}

void stop_task(Scheduler &scheduler, Task &task, TaskState state) {
    task.active = true; // a waker's `cancel` is the user's code too
    cancel_waits(scheduler, task);
    destroy_body(scheduler, task, nullptr);
    finish_task(scheduler, task, state, nullptr);
}

void forget_task(Scheduler &scheduler, Task &task) {
    if (!is_fiber(task)) {
        if (has_thrown(task) && task.detached)
            scheduler.tasks.handle_of(task).type->exceptions->terminate(task.exception);
        task.detached = true; // so that the destructors can't join it
        destroy_body(scheduler, task, has_thrown(task) ? task.exception : nullptr);
    }
    scheduler.tasks.release(task);
}

yc_task_status collect_task(Scheduler &scheduler, Task &task, void *result) {
    const TaskState state = task.state;
    task.joiner = no_task; // if assigning the result throws, it can be joined again
    if (has_thrown(task))
        pass_on_exception(scheduler, task);
    if (state == TaskState::done && result) {
        if (is_fiber(task))
            yc_copy(result, &task.result, sizeof(void *));
        else
            yc_handle_result(scheduler.tasks.handle_of(task), result);
    }
    forget_task(scheduler, task);
    if (state == TaskState::done)
        return YC_TASK_OK;
    return state == TaskState::cancelled ? YC_TASK_CANCELLED : YC_TASK_NO_MEMORY;
}

} // namespace runtime
} // namespace yc

using namespace yc::runtime;

yc_task yc_task_spawn_handle(yc_handle handle) {
    Scheduler *scheduler = handle.frame ? need_scheduler() : nullptr;
    Task *task = scheduler ? scheduler->tasks.allocate() : nullptr;
    if (!task) {
        yc_handle_destroy(handle);
        return 0;
    }
    yc_handle &kept = scheduler->tasks.handle_of(*task);
    kept.frame = handle.frame;
    kept.type = handle.type;
    kept.release = handle.release;
    return admit_task(*scheduler, *task);
}

yc_task_status yc_task_cancel(yc_task task) {
    Task *target = find_task(task);
    if (!target)
        return YC_TASK_UNKNOWN;
    if (target->active)
        return YC_TASK_BUSY;
    if (!is_finished(*target))
        stop_task(*this_scheduler, *target, TaskState::cancelled);
    return YC_TASK_OK;
}

yc_task_status yc_task_detach(yc_task task) {
    Task *target = find_task(task);
    if (!target)
        return YC_TASK_UNKNOWN;
    if (target->joiner || target->grouped || target == this_scheduler->main)
        return YC_TASK_BUSY;
    target->detached = true;
    if (is_finished(*target) && !target->active)
        forget_task(*this_scheduler, *target);
    return YC_TASK_OK;
}

yc_task_status yc_scheduler_clear(void) {
    Scheduler *scheduler = this_scheduler;
    if (!scheduler)
        return YC_TASK_OK;
    if (!is_at_rest(*scheduler))
        return YC_TASK_BUSY;
    const TaskTable &tasks = scheduler->tasks;
    const TaskIndex main = scheduler->main->index; // the lowest
    // The waits go first, since one task may wait for a lock in another's frame.
    for (Task *task = scheduler->main; task; task = tasks.after(task->index))
        for (yc_wait *wait = is_finished(*task) ? nullptr : task->waits; wait;
             wait = wait->owner.sibling)
            if (task == scheduler->main ? wait->kind == wait_kind::join
                                        : wait->kind != wait_kind::member)
                withdraw_wait(*wait, YC_TASK_CANCELLED);
    // Cleanups and destructors may spawn tasks, so one pass may not be enough. No task is forgotten
    // while another lives, whose cleanups might join it.
    while (tasks.after(main)) {
        const bool stopping = scheduler->live > 0;
        for (TaskIndex index = main; Task *task = tasks.after(index);) {
            index = task->index;
            if (!is_finished(*task))
                stop_task(*scheduler, *task, TaskState::cancelled);
            else if (!stopping)
                forget_task(*scheduler, *task);
        }
    }
    return YC_TASK_OK;
}
