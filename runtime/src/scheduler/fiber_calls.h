// How the scheduler reaches the fiber engine. The first yc_task_spawn hands these over, so a
// program whose tasks are all coroutines links no fibers.
#pragma once

#include "task.h"

namespace yc {
namespace runtime {

struct Scheduler;

struct FiberCalls {
    // Gives a turn to the task, and to the fibers that follow it in this round. False if there was
    // no memory to get one onto its stack; that one is then first in line.
    bool (*run)(Scheduler &scheduler, Task &task);
    // Called by the task itself.
    yc_task_status (*yield)(const char *where);
    yc_task_status (*suspend)();
    bool (*is_nested)(Scheduler &scheduler, const Task &task); // in a plain fiber that it resumed
    // Each frees the fiber. The first runs its cleanups, and the second works from any thread.
    void (*cancel)(Scheduler &scheduler, Task &task);
    void (*discard)(Scheduler &scheduler, Task &task);
    bool (*has_cleanups)(Scheduler &scheduler, const Task &task);
    void (*describe)(Scheduler &scheduler, const Task &task, yc_task_info &info);
};

inline bool is_fiber(const Task &task) {
    return YC_HAS_FIBERS && task.is_fiber;
}

} // namespace runtime
} // namespace yc
