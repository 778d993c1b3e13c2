#include "wait.h"

#include "../fiber/transfer.h"
#include "dropped_waits.h"

namespace yc::runtime {
namespace {

void leave_waiters(Scheduler &scheduler, Task &task) {
    if (task.wait == Wait::sleep || task.wait == Wait::timed_park)
        scheduler.timers.remove(task);
    else if (is_for_permit(task.wait))
        scheduler.tasks.remove(task.semaphore->waiters, task);
    else if (task.wait == Wait::condition)
        scheduler.tasks.remove(scheduler.polling, task);
}

} // namespace

yc_task_status give_up_earlier_wait(Scheduler &scheduler, Task &task) {
    if (task.state != TaskState::running) { // it has not suspended for that one
        if (task.kind == TaskKind::handle && !task.handle.is_awaited)
            warn_of_unawaited_wait(scheduler, task);
        return YC_TASK_BUSY;
    }
    check_unrepeated_wait(task);
    withdraw(scheduler, task);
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
    if (self.kind == TaskKind::handle) {
        self.handle.wait_site = where;
        self.handle.is_awaited = false;
        return YC_TASK_PENDING;
    }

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
