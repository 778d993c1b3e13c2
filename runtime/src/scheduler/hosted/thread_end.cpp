// What becomes of the tasks when their thread ends. platform/thread_life.h says when each step
// comes.
//
// The end may have cut a task short, if that called `exit` or pthread_exit or was cancelled. It is
// then still marked as active, and main as running the tasks.
#include "../repeated_waits.h"

namespace yc::runtime {
namespace {

template <class Visit> void for_each_task(Scheduler &scheduler, Visit visit) {
    for (TaskIndex index = scheduler.main->index; Task *task = scheduler.tasks.after(index);) {
        index = task->index;
        visit(*task);
    }
}

template <class Visit> void for_each_wait(const Task &task, Visit visit) {
    for (yc_wait *wait = is_finished(task) ? nullptr : task.waits; wait; wait = wait->owner.sibling)
        visit(*wait);
}

bool is_cxx(const yc_handle &handle) {
    return handle.type->take_result != nullptr;
}

bool has_borrowed_frame(const Scheduler &scheduler, const Task &task) {
    return !is_fiber(task) && !scheduler.tasks.handle_of(task).release;
}

// Whether ending and forgetting the task could run any of the user's code.
bool may_have_cleanups(Scheduler &scheduler, const Task &task) {
    if (is_fiber(task))
        return scheduler.fibers->has_cleanups(scheduler, task);
    const yc_handle &handle = scheduler.tasks.handle_of(task);
    return handle.frame && (is_cxx(handle) || (handle.type->cancel && !is_finished(task)));
}

// Frees a coroutine's frame without running its cleanups.
void drop_frame(yc_handle &handle) {
    if (handle.frame && handle.release)
        handle.release(handle.frame);
    handle.frame = nullptr;
}

// Ends the waits in a queue, and writes to that only if it still looks as they left it.
void abandon_queue(yc_wait &first) {
    yc_links *const queue = first.as.links.previous;
    yc_links *last = nullptr;
    for (yc_links *link = &first.as.links; link != queue;) {
        auto &wait = *reinterpret_cast<yc_wait *>(link);
        last = link;
        link = link->next;
        wait.as.call.type = nullptr;
        wait.status = YC_TASK_CANCELLED;
    }
    if (queue->next == &first.as.links && queue->previous == last)
        *queue = {};
}

// A lock that was a local of `main` may be gone by now, and other calls be using its bytes.
void abandon_locks_on_stack(Scheduler &scheduler) {
    const auto visit = [&](yc_wait &wait) {
        if (wait.kind < wait_kind::send || wait.kind > wait_kind::event)
            return;
        if (is_pending(wait) && scheduler.is_on_thread_stack(wait.as.links.previous))
            abandon_queue(wait);
        else if (!is_pending(wait) && scheduler.is_on_thread_stack(wait.as.call.object))
            wait.as.call.type = nullptr;
    };
    for_each_wait(*scheduler.main, visit);
    for_each_task(scheduler, [&](const Task &task) { for_each_wait(task, visit); });
}

// Tasks without cleanups are left as they are, so that what they hold is no leak at exit.
bool cancel_tasks_with_cleanups() {
    Scheduler &scheduler = *this_scheduler;
    for_each_wait(*scheduler.current, [&](yc_wait &wait) {
        if (is_repeated(wait) && !slot_of(wait).is_seen && !slot_of(wait).has_suspended &&
            wait.where)
            scheduler.warn_of_unseen_wait(wait.where);
    });
    abandon_locks_on_stack(scheduler);
    scheduler.owes_notice = false; // the other loop may be gone too

    // A borrowed frame may have been a local of `main`, or of a function that has been unwound.
    const bool may_touch_borrowed = !is_main_thread() && is_at_rest(scheduler);
    bool found = false;
    for_each_task(scheduler, [&](Task &task) {
        if (task.active || (task.joiner && is_finished(task)) ||
            !may_have_cleanups(scheduler, task) ||
            (has_borrowed_frame(scheduler, task) && !may_touch_borrowed))
            return;
        found = true;
        if (is_finished(task))
            forget_task(scheduler, task);
        else
            cancel_task(scheduler, task);
    });
    return found;
}

void recover_from_being_cut_short(Scheduler &scheduler) {
    scheduler.current = scheduler.main;
    scheduler.is_in_loop = false;
    reset_turn(0);
    for_each_task(scheduler, [&](Task &task) {
        // A running C frame's state is that of its last suspension, so destroying it could run a
        // cleanup twice. A C++ frame knows that it has been unwound.
        if (has_borrowed_frame(scheduler, task) ||
            (!is_fiber(task) && task.active && !is_cxx(scheduler.tasks.handle_of(task)))) {
            if (!is_finished(task))
                cancel_waits(task);
            drop_frame(scheduler.tasks.handle_of(task));
        }
        task.active = false;
    });
}

void close_poller(const Scheduler &scheduler) {
    if (scheduler.poller && scheduler.poller->close)
        scheduler.poller->close(scheduler.poller);
}

void stop_scheduler() {
    Scheduler &scheduler = *this_scheduler;
    abandon_locks_on_stack(scheduler);
    scheduler.owes_notice = false;
    cancel_waits(*scheduler.main);
    unlist(scheduler, *scheduler.main);
    if (!is_at_rest(scheduler))
        recover_from_being_cut_short(scheduler);
    yc_scheduler_clear();
    close_poller(scheduler);
    remove_thread_part(scheduler);
    free_scheduler(scheduler);
}

void discard_scheduler(ThreadPart &part) {
    auto &scheduler = static_cast<Scheduler &>(part);
    if (is_fiber(*scheduler.current))
        return;
    for_each_task(scheduler, [&](Task &task) {
        if (!is_fiber(task))
            drop_frame(scheduler.tasks.handle_of(task));
        else if (!is_finished(task))
            scheduler.fibers->discard(scheduler, task);
    });
    close_poller(scheduler);
    free_scheduler(scheduler);
}

} // namespace

void prepare_for_thread_end(Scheduler &scheduler) {
    scheduler.run_pending_cleanups = cancel_tasks_with_cleanups;
    scheduler.stop = stop_scheduler;
    scheduler.discard = discard_scheduler;
    add_thread_part(scheduler);
    clean_up_before_thread_locals_die();
}

} // namespace yc::runtime
