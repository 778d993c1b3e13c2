// Groups of tasks.
//
// A yc_group only points to its head, so that it may be a local on a shared stack. The head and the
// memberships are wait records in one ring. A live member has its membership first among its waits.
// One that has failed stays, at the front of the ring, until a join reports it.
//
//     the head         `with.value` is the wait that joins the group; `task` is the scheduler's
//     serial a live member    `with.value` is the head a failed one     `with.time` is its id, and
//     its status is no longer pending
#include "wait.h"

using namespace yc::runtime;

namespace {

yc_wait *first_member(const yc_wait &head) {
    return first_in(head.as.links);
}

bool is_foreign_group(const yc_wait &head) {
    return YC_HAS_LIBC && (!this_scheduler || this_scheduler->serial != head.task);
}

bool can_be_joined(const yc_wait &head) {
    return !first_member(head) || !is_pending(*first_member(head));
}

void drop_membership(yc_wait &membership) {
    leave_queue(membership);
    release_wait(this_scheduler, membership);
}

void leave_group(Scheduler &scheduler, Task &member, yc_wait &membership) {
    yc_wait &head = *static_cast<yc_wait *>(membership.with.value);
    const bool has_failed = member.state == TaskState::failed || member.state == TaskState::threw;
    if (has_failed) {
        leave_queue(membership);
        membership.status = YC_TASK_FAILED;
        membership.with.time = id_of(member);
        yc_links *place = head.as.links.next ? head.as.links.next : &head.as.links;
        while (place != &head.as.links && !is_pending(*reinterpret_cast<yc_wait *>(place)))
            place = place->next;
        link_before(*place, membership.as.links);
    } else {
        drop_membership(membership);
    }
    auto *join = static_cast<yc_wait *>(head.with.value);
    if (join && is_pending(*join) && can_be_joined(head))
        end_wait(*join, YC_TASK_OK);
    if (!has_failed) // last, since its destructors may end the group
        forget_task(scheduler, member);
}

// Takes the first member, which has failed, out of the group. Null if it has been forgotten.
Task *take_failed(yc_wait &head) {
    yc_wait &membership = *first_member(head);
    Task *member = is_foreign_group(head) ? nullptr : find_task(membership.with.time);
    drop_membership(membership);
    return member;
}

yc_task_status collect_group(yc_group &group) {
    yc_wait &head = *group.head;
    Task *failed = nullptr;
    while (!failed && first_member(head) && !is_pending(*first_member(head)))
        failed = take_failed(head);
    if (!first_member(head)) {
        group.head = nullptr;
        release_wait(this_scheduler, head);
    }
    return failed ? collect_task(*this_scheduler, *failed, nullptr) : YC_TASK_OK;
}

void cancel_group_join(yc_waker *wait, yc_bool /*was_woken*/) {
    static_cast<yc_wait *>(wait->with.value)->with.value = nullptr;
}

yc_task_status finish_group_join(yc_waker *wait, yc_task_status /*status*/) {
    cancel_group_join(wait, true);
    return collect_group(*static_cast<yc_group *>(wait->as.call.object));
}

const yc_waker_type joining_group = {nullptr, finish_group_join, cancel_group_join};

bool need_head(Scheduler &scheduler, yc_group &group) {
    if (group.head)
        return true;
    group.head = allocate_wait(&scheduler);
    if (!group.head)
        return false;
    group.head->as.links.next = group.head->as.links.previous = nullptr;
    group.head->kind = wait_kind::group;
    group.head->with.value = nullptr;
    group.head->task = scheduler.serial;
    return true;
}

// A joiner that has been woken, but has yet to go on, waits for a new member too.
void renew_join(const Scheduler &scheduler, const yc_wait &head) {
    auto *join = static_cast<yc_wait *>(head.with.value);
    if (join && !can_be_joined(head) &&
        !scheduler.tasks[static_cast<TaskIndex>(join->task)].stopping)
        join->status = YC_TASK_PENDING;
}

// False if the member is running, and so can only be let go and asked to stop.
bool cancel_member(Scheduler &scheduler, yc_wait &membership) {
    Task &member = scheduler.tasks[static_cast<TaskIndex>(membership.task)];
    detach_wait(member, membership);
    drop_membership(membership);
    member.grouped = false;
    member.detached = true;
    if (member.active) {
        yc_task_stop(id_of(member));
        return false;
    }
    cancel_task(scheduler, member);
    return true;
}

} // namespace

yc_task_status yc_group_add(yc_group *group, yc_task task) {
    if (!task)
        return YC_TASK_NO_MEMORY;
    Task *member = find_task(task);
    if (!member)
        return YC_TASK_UNKNOWN;
    Scheduler &scheduler = *this_scheduler;
    if (member->joiner || member->detached || member->grouped || member == scheduler.main ||
        (member->cancelling && member->active))
        return YC_TASK_BUSY;
    if (group->head && is_foreign_group(*group->head))
        return YC_TASK_WRONG_THREAD;
    yc_wait *membership = need_head(scheduler, *group) ? allocate_wait(&scheduler) : nullptr;
    if (!membership) { // nothing else would own it
        yc_task_cancel(task);
        yc_task_detach(task);
        return YC_TASK_NO_MEMORY;
    }
    start_record(*membership, wait_kind::member, nullptr);
    membership->with.value = group->head;
    membership->task = member->index;
    membership->use = wait_use::blocking;
    join_queue(group->head->as.links, *membership);
    member->grouped = true;
    renew_join(scheduler, *group->head);
    scheduler.leave_group = leave_group;
    if (is_finished(*member)) {
        leave_group(scheduler, *member, *membership);
    } else {
        membership->owner.sibling = member->waits;
        member->waits = membership;
    }
    return YC_TASK_OK;
}

yc_task_status yc_group_join_at(yc_group *group, const char *where) {
    Scheduler *scheduler = this_scheduler;
    yc_wait *head = group->head;
    const WaitCall call = {wait_kind::group, group, head, where};
    yc_task_status status = YC_TASK_OK;
    if (scheduler && has_early_answer(*scheduler, call, status))
        return status;
    if (!head)
        return YC_TASK_OK;
    if (is_foreign_group(*head))
        return YC_TASK_WRONG_THREAD;
    if (head->with.value)
        return YC_TASK_BUSY;
    if (can_be_joined(*head))
        return collect_group(*group);
    yc_wait *wait = open_wait(*scheduler, call, status);
    if (!wait)
        return status;
    wait->as.call.type = &joining_group;
    head->with.value = wait;
    return await_outcome(*wait);
}

yc_task_status yc_group_stop(yc_group *group) {
    const yc_wait *head = group->head;
    if (!head || !first_member(*head))
        return YC_TASK_OK;
    if (is_foreign_group(*head))
        return YC_TASK_WRONG_THREAD;
    for (const yc_links *link = head->as.links.next; link != &head->as.links; link = link->next) {
        const auto &membership = *reinterpret_cast<const yc_wait *>(link);
        if (is_pending(membership))
            yc_task_stop(id_of(this_scheduler->tasks[static_cast<TaskIndex>(membership.task)]));
    }
    return YC_TASK_OK;
}

yc_task_status yc_group_cancel(yc_group *group) {
    yc_task_status status = YC_TASK_OK;
    // The members' cleanups may add to the group, which then gets a new head.
    while (yc_wait *head = group->head) {
        const bool has_live = first_member(*head) &&
                              is_pending(*reinterpret_cast<yc_wait *>(head->as.links.previous));
        if ((has_live || head->with.value) && is_foreign_group(*head))
            return YC_TASK_WRONG_THREAD;
        group->head = nullptr;
        if (auto *join = static_cast<yc_wait *>(head->with.value)) {
            end_wait(*join, YC_TASK_CANCELLED);
            withdraw_wait(*join, YC_TASK_CANCELLED);
        }
        while (yc_wait *membership = first_member(*head)) {
            if (is_pending(*membership)) {
                if (!cancel_member(*this_scheduler, *membership))
                    status = YC_TASK_BUSY;
            } else if (Task *failed = take_failed(*head)) {
                forget_task(*this_scheduler, *failed);
            }
        }
        release_wait(this_scheduler, *head);
    }
    return status;
}
