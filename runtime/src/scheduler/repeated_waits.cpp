#include "repeated_waits.h"

namespace yc {
namespace runtime {
namespace {

// That of the running arm, or null.
yc_wait *find_repeated(const Task &task) {
    yc_wait *wait = is_finished(task) ? nullptr : task.waits;
    while (wait && (!is_repeated(*wait) || slot_of(*wait).arm_path != this_turn.arm_path))
        wait = wait->owner.sibling;
    return wait;
}

// One line's text may be at two addresses.
bool may_be_same_line(const char *one, const char *other) {
    if (one == other || !one || !other)
        return true;
    while (*one && *one == *other)
        one++, other++;
    return *one == *other;
}

bool may_be_same_call(yc_wait &wait, const void *object, const char *where) {
    // yc_task_await repeats a call from the same line. If it has left that out, as `stop ? x :
    // sleep` may, the time that was waited there must not count for a later call.
    if (is_timer(wait.kind) || wait.kind == wait_kind::waker)
        return !slot_of(wait).is_seen || may_be_same_line(wait.where, where);
    return is_in_queue(wait) || !wait.as.call.type || wait.as.call.object == object;
}

const char *site_of(Scheduler &scheduler, const Task &task, const yc_wait &wait) {
    return wait.where ? wait.where : scheduler.tasks.handle_of(task).type->name;
}

// The task is going on without having repeated the call.
void drop_unrepeated(Scheduler &scheduler, const Task &task, yc_wait &wait) {
    if (!slot_of(wait).is_seen)
        report_misuse(site_of(scheduler, task, wait),
                      "yieldc: this wait was dropped: it gave YC_TASK_PENDING to a coroutine's "
                      "task, which went on without repeating it. Make the call with yc_await or "
                      "yc_task_await, in a coroutine");
    cancel_wait(wait);
}

void warn_if_unseen(Scheduler &scheduler, const Task &task, yc_wait &wait) {
    if (!slot_of(wait).is_seen)
        scheduler.warn_of_unseen_wait(site_of(scheduler, task, wait));
}

} // namespace

yc_wait *lend_repeated_wait(Scheduler &scheduler) {
    Task &self = *scheduler.current;
    const yc_task_status status = self.has_repeated ? give_up_earlier_wait(scheduler) : YC_TASK_OK;
    if (status != YC_TASK_OK) {
        scheduler.refusal = status;
        return nullptr;
    }
    yc_wait *wait = scheduler.own_wait(self);
    if (!YC_HAS_LIBC || wait->kind != wait_kind::none)
        wait = allocate_wait(&scheduler);
    if (wait) {
        wait->use = wait_use::repeated;
        yc_wait_slot &slot = slot_of(*wait);
        slot.arm_path = this_turn.arm_path;
        slot.is_seen = slot.has_suspended = false;
        self.has_repeated = true;
    }
    return wait;
}

int answer_repeat(unsigned char kind, const void *object, void *value, const char *where) {
    yc_wait *wait = this_turn.offer ? nullptr : find_repeated(*this_scheduler->current);
    if (!wait || !slot_of(*wait).has_suspended || wait->kind != kind ||
        !may_be_same_call(*wait, object, where))
        return no_answer;
    slot_of(*wait).has_suspended = false;
    if (is_pending(*wait)) // the turn is another arm's
        return await_outcome(*wait);
    if (value)
        wait->with.value = value;
    return take_outcome(*wait);
}

yc_task_status give_up_earlier_wait(Scheduler &scheduler) {
    const Task &self = *scheduler.current;
    yc_wait *wait = find_repeated(self);
    if (wait && !slot_of(*wait).has_suspended) {
        warn_if_unseen(scheduler, self, *wait);
        return YC_TASK_BUSY;
    }
    if (wait)
        drop_unrepeated(scheduler, self, *wait);
    return YC_TASK_OK;
}

bool has_just_waited(const Task &task) {
    yc_wait *wait = find_repeated(task);
    return wait && !slot_of(*wait).has_suspended;
}

bool review_repeated_wait(Scheduler &scheduler, Task &task, yc_status status) {
    yc_wait *wait = find_repeated(task);
    if (!wait)
        return false;
    if (status > YC_DONE && !slot_of(*wait).has_suspended) {
        slot_of(*wait).has_suspended = true;
        warn_if_unseen(scheduler, task, *wait);
        return true;
    }
    if (status < 0)
        slot_of(*wait).is_seen = true;
    drop_unrepeated(scheduler, task, *wait);
    return false;
}

yc_status review_repeated_waits(Scheduler &scheduler, Task &task, yc_status status,
                                const void *exception) {
    this_turn.arm_path = 0;
    task.active = true; // a waker's `cancel` may run
    const bool has_suspended_for_one =
        review_repeated_wait(scheduler, task, exception ? YC_NO_MEMORY : status);
    task.active = false;
    task.has_repeated = false;
    for (const yc_wait *wait = task.waits; wait; wait = wait->owner.sibling)
        task.has_repeated = task.has_repeated || is_repeated(*wait);
    return has_suspended_for_one ? YC_WAITING : status;
}

} // namespace runtime
} // namespace yc

yc_bool yc_task_note_awaited(void) {
    using namespace yc::runtime;
    if (yc_wait *wait = this_scheduler ? find_repeated(*this_scheduler->current) : nullptr)
        slot_of(*wait).is_seen = true;
    return false;
}
