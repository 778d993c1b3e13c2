// Tasks and waits, described for people.
#pragma once

#include "wait.h"

namespace yc {
namespace runtime {

yc_task_info describe_task(Scheduler &scheduler, const Task &task);
// Such as "receiving".
const char *describe_wait(const yc_wait &wait);
// The task that a pending wait joins, or whose mutex it wants; or 0.
yc_task task_waited_for(const yc_wait &wait);

} // namespace runtime
} // namespace yc
