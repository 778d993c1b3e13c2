// The steps of every waiting call:
//
//     if (has_waited(self, wait))           a handle task is repeating the call
//         return take_outcome(self);
//     ...return if there is no need to wait...
//     ...return what check_may_wait gives, unless it is OK...
//     ...tell the target who waits...
//     return block(scheduler, wait, where);
#pragma once

#include "scheduler.h"

namespace yc::runtime {

inline bool has_waited(const Task &task, Wait wait) {
    return task.wait == wait && task.state == TaskState::running;
}

yc_task_status take_outcome(Task &task);

yc_task_status check_may_wait(Scheduler &scheduler);
// Gives the outcome, YC_TASK_PENDING to a handle task, or an error once the wait is withdrawn.
yc_task_status block(Scheduler &scheduler, Wait wait, const char *where);

// Ends a blocked task's wait and queues it.
void unblock(Scheduler &scheduler, Task &task, yc_task_status outcome);
// Takes a live task off every list, and passes on whatever it was given and has not taken.
void withdraw(Scheduler &scheduler, Task &task);

void add_permit(Scheduler &scheduler, Semaphore &semaphore);

} // namespace yc::runtime
