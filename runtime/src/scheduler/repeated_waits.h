// The waits of a coroutine's task that no yc_await has offered a record for.
//
// Such a call borrows a record and gives YC_TASK_PENDING. The coroutine suspends, and then makes
// the same call again to learn the outcome. That is what yc_task_await does. Each arm of a race can
// have one such wait, which is known by the arm's path from the task.
//
// A lowered coroutine can't be suspended from inside an ordinary function, which may well ignore
// the status:
//
//     static void back_off(void) { yc_task_sleep(SECOND); }       // returns at once
//     YC_COROUTINE void retry(void) { back_off(); try_again(); }
//
// yc_task_await tells the scheduler that it has seen that status. A wait that it has not seen was
// either dropped, or is being repeated by a loop that the user wrote. The first is certain once the
// task goes on without repeating the call, and aborts. Until then the two look alike, and draw a
// warning.
#pragma once

#include "wait.h"

namespace yc {
namespace runtime {

// For a task that begins a wait, perhaps without having taken the outcome of its last.
yc_task_status give_up_earlier_wait(Scheduler &scheduler);

// An arm has stopped running with this status. Drops its wait unless it has suspended for that, and
// tells which. A negative status also stands for an exception.
bool review_repeated_wait(Scheduler &scheduler, Task &task, yc_status status);
// The same for the task itself, at the end of its turn.
bool review_repeated_waits(Scheduler &scheduler, Task &task, yc_status status);

} // namespace runtime
} // namespace yc
