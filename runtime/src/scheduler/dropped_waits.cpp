#include "dropped_waits.h"

#include "../platform/messages.h"

namespace yc::runtime {
namespace {

const char *site_of_wait(const Task &task) {
    return task.handle.wait_site ? task.handle.wait_site : task.handle.type->name;
}

} // namespace

void check_unrepeated_wait(const Task &task) {
    const bool was_begun_by_a_call = task.wait != Wait::condition && task.wait != Wait::input;
    if (task.kind == TaskKind::handle && was_begun_by_a_call && !task.handle.is_awaited)
        fatal(site_of_wait(task),
              "yieldc: this wait was dropped: it gave YC_TASK_PENDING to a coroutine's task, which "
              "went on without repeating it. Make the call with yc_task_await, in a coroutine");
}

void warn_of_unawaited_wait(Scheduler &scheduler, const Task &task) {
    const char *site = site_of_wait(task);
    for (const char *warned : scheduler.warned_sites)
        if (warned == site)
            return;
    scheduler.warned_sites[scheduler.warnings++ % Scheduler::remembered_sites] = site;
    warn(site, "yieldc: warning: this wait gave YC_TASK_PENDING to a coroutine's task outside "
               "yc_task_await. If that status is ignored, the code after the call runs too early");
}

} // namespace yc::runtime

yc_bool yc_task_note_awaited(void) {
    using namespace yc::runtime;
    if (this_scheduler && this_scheduler->current->kind == TaskKind::handle)
        this_scheduler->current->handle.is_awaited = true;
    return false;
}
