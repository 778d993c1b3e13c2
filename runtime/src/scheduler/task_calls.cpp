// The public calls that start, wait for and end a task.
#include "../fiber/transfer.h"
#include "wait.h"

#include <cstring>

using namespace yc::runtime;

// A yield's status is handed on unchanged.
static_assert(int{YC_TASK_OK} == YC_FIBER_OK && int{YC_TASK_NO_MEMORY} == YC_FIBER_NO_MEMORY &&
              int{YC_TASK_CANCELLING} == YC_FIBER_CANCELLING);

namespace {

yc_task admit(Scheduler &scheduler, Task &task, TaskKind kind) {
    task.kind = kind;
    scheduler.live++;
    enqueue(scheduler, task);
    return task.id();
}

yc_task spawn_on(Scheduler &scheduler, Stack *stack, yc_fiber_function function, void *argument) {
    if (!stack)
        return 0;
    Task *task = scheduler.tasks.allocate();
    if (!task) {
        scheduler.engine->stacks.give_back(*stack);
        return 0;
    }
    open_fiber(task->fiber, Role::task, *stack, function, argument);
    return admit(scheduler, *task, TaskKind::fiber);
}

[[gnu::noinline]] yc_task_status wait_for_turn(const char *where) {
    Scheduler *scheduler = this_scheduler;
    if (!scheduler)
        return YC_TASK_OK;
    if (has_waited(*scheduler->current, Wait::turn))
        return take_outcome(*scheduler->current);
    const yc_task_status status = check_may_wait(*scheduler);
    return status == YC_TASK_OK ? block(*scheduler, Wait::turn, where) : status;
}

yc_task_status wait_for_end(Scheduler &scheduler, Task &target, const char *where) {
    Task &self = *scheduler.current;
    if (target.joiner == self.index && has_waited(self, Wait::join))
        return take_outcome(self);
    if (&target == &self || &target == scheduler.main)
        return YC_TASK_DEADLOCK;
    if (target.joiner || target.detached)
        return YC_TASK_BUSY;
    if (target.finished())
        return YC_TASK_OK;
    if (const yc_task_status status = check_may_wait(scheduler))
        return status;
    self.joined = target.index;
    target.joiner = self.index;
    return block(scheduler, Wait::join, where);
}

// yc_task_await repeats a call from the same line. If it has left that out, as `stop ? x : sleep`
// may, the time that was waited there must not count for a later call.
bool may_be_repeat(const Task &task, const char *where) {
    const char *site = task.handle.wait_site;
    return site == where || !task.handle.is_awaited || !site || !where ||
           std::strcmp(site, where) == 0;
}

yc_task_status wait_for_time(Scheduler &scheduler, Wait wait, std::uint64_t nanoseconds,
                             const char *where) {
    Task &self = *scheduler.current;
    if (has_waited(self, wait) && (wait == Wait::park || may_be_repeat(self, where)))
        return take_outcome(self);
    if (const yc_task_status status = check_may_wait(scheduler))
        return status;
    if (wait != Wait::sleep && self.woken) {
        self.woken = false;
        return YC_TASK_OK;
    }
    if (wait != Wait::park && !scheduler.timers.add(self, nanoseconds))
        return YC_TASK_NO_MEMORY;
    return block(scheduler, wait, where);
}

// Forgets a task that threw, and throws its exception in the joiner.
void pass_on_exception(Scheduler &scheduler, Task &target) {
    const yc_exceptions &exceptions = *target.handle.type->exceptions;
    void *exception = target.exception;
    const Task &self = *scheduler.current;
    // Nothing would stop it from unwinding the scheduler itself.
    if (self.kind == TaskKind::handle && !self.handle.type->exceptions)
        exceptions.terminate(exception);
    target.state = TaskState::done;
    forget_task(scheduler, target);
    exceptions.rethrow(exception);
}

} // namespace

yc_task yc_task_spawn(yc_fiber_function function, void *argument) {
    Scheduler *scheduler = need_scheduler();
    if (!scheduler)
        return 0;
    Engine &engine = *scheduler->engine;
    return spawn_on(*scheduler, engine.stacks.take_shared(engine), function, argument);
}

yc_task yc_task_spawn_private(yc_fiber_function function, void *argument, size_t stack_size) {
    Scheduler *scheduler = need_scheduler();
    if (!scheduler)
        return 0;
    Engine &engine = *scheduler->engine;
    return spawn_on(*scheduler, engine.stacks.take_private(engine, stack_size), function, argument);
}

yc_task yc_task_spawn_handle(yc_handle handle) {
    Scheduler *scheduler = handle.frame ? need_scheduler() : nullptr;
    Task *task = scheduler ? scheduler->tasks.allocate() : nullptr;
    if (!task) {
        yc_handle_destroy(handle);
        return 0;
    }
    static_cast<yc_handle &>(task->handle) = handle;
    return admit(*scheduler, *task, TaskKind::handle);
}

yc_task yc_task_current(void) {
    const Scheduler *scheduler = need_scheduler();
    return scheduler ? scheduler->current->id() : 0;
}

// A fiber that is still running after its turn is queued again. So this can be a tail call, which
// leaves none of the scheduler's frames among the fiber's saved bytes.
yc_task_status yc_task_yield_at(const char *where) {
    Engine *engine = this_engine;
    if (!engine || engine->running().role != Role::task || this_scheduler->current->cancelling)
        return wait_for_turn(where);
    this_scheduler->current->where = where;
    return static_cast<yc_task_status>(yield(*engine, nullptr, nullptr));
}

yc_task_status yc_task_yield_to_at(yc_task task, const char *where) {
    Scheduler *scheduler = this_scheduler;
    if (scheduler && has_waited(*scheduler->current, Wait::turn))
        return take_outcome(*scheduler->current);
    Task *target = find_task(task);
    if (!target)
        return YC_TASK_UNKNOWN;
    if (const yc_task_status status = check_may_wait(*scheduler))
        return status;
    if (target->state == TaskState::blocked && target->wait == Wait::condition)
        unblock(*scheduler, *target, YC_TASK_OK);
    if (target->state != TaskState::ready)
        return YC_TASK_NOT_READY;
    scheduler->tasks.remove(scheduler->ready, *target);
    scheduler->tasks.push_front(scheduler->ready, *target);
    return yc_task_yield_at(where);
}

yc_task_status yc_task_join_at(yc_task task, void *result, const char *where) {
    Task *target = find_task(task);
    if (!target)
        return YC_TASK_UNKNOWN;
    Scheduler &scheduler = *this_scheduler;
    if (const yc_task_status status = wait_for_end(scheduler, *target, where))
        return status;
    const TaskState state = target->state;
    target->joiner = no_task; // if assigning the result throws, it can be joined again
    if (state == TaskState::threw)
        pass_on_exception(scheduler, *target);
    if (state == TaskState::done && result) {
        if (target->kind == TaskKind::handle)
            yc_handle_result(target->handle, result);
        else
            yc_copy(result, &target->result, sizeof(void *));
    }
    forget_task(scheduler, *target);
    if (state == TaskState::done)
        return YC_TASK_OK;
    return state == TaskState::cancelled ? YC_TASK_CANCELLED : YC_TASK_NO_MEMORY;
}

yc_task_status yc_task_sleep_at(uint64_t nanoseconds, const char *where) {
    Scheduler *scheduler = need_scheduler();
    if (!scheduler)
        return YC_TASK_NO_MEMORY;
    return wait_for_time(*scheduler, Wait::sleep, nanoseconds, where);
}

yc_task_status yc_task_park_at(uint64_t nanoseconds, const char *where) {
    Scheduler *scheduler = need_scheduler();
    if (!scheduler)
        return YC_TASK_NO_MEMORY;
    const bool timed = nanoseconds != YC_FOREVER;
    return wait_for_time(*scheduler, timed ? Wait::timed_park : Wait::park, nanoseconds, where);
}

yc_task_status yc_task_wake(yc_task task) {
    Task *target = find_task(task);
    if (!target)
        return YC_TASK_UNKNOWN;
    const Wait wait = target->state == TaskState::blocked ? target->wait : Wait::none;
    if (wait == Wait::park || wait == Wait::timed_park || wait == Wait::input)
        unblock(*this_scheduler, *target, YC_TASK_OK);
    else
        target->woken = true;
    return YC_TASK_OK;
}

yc_task_status yc_task_cancel(yc_task task) {
    Task *target = find_task(task);
    if (!target)
        return YC_TASK_UNKNOWN;
    if (target->active)
        return YC_TASK_BUSY;
    if (!target->finished())
        stop_task(*this_scheduler, *target, TaskState::cancelled);
    return YC_TASK_OK;
}

yc_task_status yc_task_detach(yc_task task) {
    Task *target = find_task(task);
    if (!target)
        return YC_TASK_UNKNOWN;
    if (target->joiner || target->kind == TaskKind::main)
        return YC_TASK_BUSY;
    target->detached = true;
    if (target->finished() && !target->active)
        forget_task(*this_scheduler, *target);
    return YC_TASK_OK;
}
