// The steps of every waiting call:
//
//     if (has_waited(self, wait))           a handle task is repeating the call
//         return take_outcome(self);
//     ...return if there is no need to wait...
//     ...return what check_may_wait gives, unless it is OK...
//     ...tell the target who waits...
//     return block(scheduler, wait, where);
#pragma once

#include "../fiber/transfer.h"
#include "scheduler.h"

namespace yc::runtime {

inline bool has_waited(const Task &task, Wait wait) {
    return task.wait == wait && task.state == TaskState::running;
}

inline bool is_for_permit(Wait wait) {
    return wait == Wait::send || wait == Wait::receive;
}

inline yc_task_status take_outcome(Task &task) {
    if (is_for_permit(task.wait))
        task.semaphore->unreturned_waits--;
    task.wait = Wait::none;
    return static_cast<yc_task_status>(task.outcome);
}

// For a task that begins a wait without having taken the outcome of its last.
yc_task_status give_up_earlier_wait(Scheduler &scheduler, Task &task);

inline yc_task_status check_may_wait(Scheduler &scheduler) {
    Task &self = *scheduler.current;
    if (self.cancelling)
        return YC_TASK_CANCELLING;
    const Fiber *home = self.kind == TaskKind::fiber ? &self.fiber : scheduler.host;
    if (self.kind != TaskKind::main && &visible_fiber(*scheduler.engine) != home)
        return YC_TASK_NESTED;
    if (YC_UNLIKELY(self.wait != Wait::none))
        return give_up_earlier_wait(scheduler, self);
    return YC_TASK_OK;
}

// Gives the outcome, YC_TASK_PENDING to a handle task, or an error once the wait is withdrawn.
yc_task_status block(Scheduler &scheduler, Wait wait, const char *where);

// Ends a blocked task's wait and queues it.
void unblock(Scheduler &scheduler, Task &task, yc_task_status outcome);
// Takes a live task off every list, and passes on whatever it was given and has not taken.
void withdraw(Scheduler &scheduler, Task &task);

void add_permit(Scheduler &scheduler, Semaphore &semaphore);

} // namespace yc::runtime
