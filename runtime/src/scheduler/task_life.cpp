// Starting tasks, ending them and forgetting them.
#include "wait.h"

namespace yc {
namespace runtime {
namespace {

YC_ONE_COPY void destroy_frame(yc_handle &handle) {
    if (handle.frame) {
        handle.type->destroy(handle.frame);
        if (handle.release)
            handle.release(handle.frame);
    }
    handle.frame = nullptr;
}

// Runs the user's cleanups and destructors as the task, which can neither wait nor be ended. It
// stays active. `exception` is destroyed too, unless it is null.
YC_ONE_COPY void destroy_body(Scheduler &scheduler, Task &task, void *exception) {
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
        destroy_frame(handle);
    }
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

void finish_task(Scheduler &scheduler, Task &task, TaskState state, void *result) {
    task.active = true; // a waker's `cancel` is the user's code too
    cancel_waits(task);
    if (state == TaskState::cancelled || state == TaskState::failed)
        destroy_body(scheduler, task, nullptr);
    yc_wait *membership = task.waits;
    task.active = false;
    task.state = state;
    if (YC_HAS_LIBC)
        task.result = result;
    if (membership)
        scheduler.leave_group(scheduler, task, *membership);
    else if (task.joiner)
        scheduler.tell_joiner(scheduler, task);
    else if (task.detached)
        forget_task(scheduler, task);
    if (--scheduler.live == 0)
        stir(scheduler, *scheduler.main);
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
        destroy_frame(handle);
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
        cancel_task(*this_scheduler, *target);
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
                cancel_task(*scheduler, *task);
            else if (!stopping)
                forget_task(*scheduler, *task);
        }
    }
    return YC_TASK_OK;
}
