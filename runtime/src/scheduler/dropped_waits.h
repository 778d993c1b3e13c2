// A lowered coroutine can't be suspended from inside an ordinary function. So a waiting call there
// only begins its wait, and gives YC_TASK_PENDING, which that function may well ignore:
//
//     static void back_off(void) { yc_task_sleep(SECOND); }       // returns at once
//     YC_COROUTINE void retry(void) { back_off(); try_again(); }
//
// yc_task_await tells the scheduler that it has seen that status. A wait that it has not seen was
// either dropped, or is being repeated by a loop that the user wrote. The first is certain once the
// task goes on without repeating the call, and aborts. Until then the two look alike, and draw a
// warning.
#pragma once

#include "scheduler.h"

namespace yc::runtime {

// The task is going on without having repeated the call that it waits, or has waited, in.
void check_unrepeated_wait(const Task &task);
// It suspends, or tries to wait again, with a pending wait that yc_task_await has not seen.
void warn_of_unawaited_wait(Scheduler &scheduler, const Task &task);

} // namespace yc::runtime
