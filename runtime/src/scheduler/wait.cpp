#include "wait.h"

#include "../fiber/transfer.h"

namespace yc::runtime {
namespace {

bool is_for_permit(Wait wait) {
    return wait == Wait::send || wait == Wait::receive;
}

void leave_waiters(Scheduler &scheduler, Task &task) {
    if (task.wait == Wait::sleep || task.wait == Wait::timed_park)
        scheduler.timers.remove(task);
    else if (is_for_permit(task.wait))
        scheduler.tasks.remove(task.semaphore->waiters, task);
    else if (task.wait == Wait::condition)
        scheduler.tasks.remove(scheduler.polling, task);
}

} // namespace

yc_task_status take_outcome(Task &task) {
    if (is_for_permit(task.wait))
        task.semaphore->unreturned_waits--;
    task.wait = Wait::none;
    return static_cast<yc_task_status>(task.outcome);
}

yc_task_status check_may_wait(Scheduler &scheduler) {
    Task &self = *scheduler.current;
    if (self.cancelling)
        return YC_TASK_CANCELLING;
    const Fiber *home = self.kind == TaskKind::fiber ? &self.fiber : scheduler.host;
    if (self.kind != TaskKind::main && &visible_fiber(*scheduler.engine) != home)
        return YC_TASK_NESTED;
    if (self.state != TaskState::running)
        return YC_TASK_BUSY; // a handle that did not suspend for its pending call
    if (self.wait != Wait::none)
        withdraw(scheduler, self);
    return YC_TASK_OK;
}

yc_task_status block(Scheduler &scheduler, Wait wait, const char *where) {
    Task &self = *scheduler.current;
    self.wait = wait;
    self.where = where;
    self.outcome = YC_TASK_OK;
    if (wait == Wait::turn)
        enqueue(scheduler, self);
    else
        self.state = TaskState::blocked;
    if (self.kind == TaskKind::handle)
        return YC_TASK_PENDING;

    const yc_task_status status =
        self.kind == TaskKind::main ? run_until_main(scheduler)
                                    : static_cast<yc_task_status>(yc_fiber_yield(nullptr, nullptr));
    if (status == YC_TASK_OK)
        return take_outcome(self);
    withdraw(scheduler, self);
    return status;
}

void unblock(Scheduler &scheduler, Task &task, yc_task_status outcome) {
    leave_waiters(scheduler, task);
    task.outcome = static_cast<std::int8_t>(outcome);
    enqueue(scheduler, task);
}

void withdraw(Scheduler &scheduler, Task &task) {
    const bool blocked = task.state == TaskState::blocked;
    if (blocked)
        leave_waiters(scheduler, task);
    else if (task.state == TaskState::ready)
        scheduler.tasks.remove(scheduler.ready, task);
    task.state = TaskState::running;

    const Wait wait = task.wait;
    const bool granted = take_outcome(task) == YC_TASK_OK && !blocked;
    if (wait == Wait::join)
        scheduler.tasks[task.joined].joiner = no_task;
    else if (granted && is_for_permit(wait))
        add_permit(scheduler, *task.semaphore);
    else if (granted && (wait == Wait::park || wait == Wait::timed_park))
        task.woken = true;
}

void add_permit(Scheduler &scheduler, Semaphore &semaphore) {
    if (semaphore.waiters.first)
        unblock(scheduler, scheduler.tasks[semaphore.waiters.first], YC_TASK_OK);
    else
        semaphore.permits++;
}

} // namespace yc::runtime
