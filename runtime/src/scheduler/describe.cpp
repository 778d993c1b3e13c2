#include "describe.h"

namespace yc {
namespace runtime {
namespace {

yc_task_state blocked_state(const yc_wait &wait) {
    switch (wait.kind) {
    case wait_kind::join:
    case wait_kind::group:
        return YC_TASK_STATE_JOINING;
    case wait_kind::sleep:
        return YC_TASK_STATE_SLEEPING;
    case wait_kind::send:
        return YC_TASK_STATE_SENDING;
    case wait_kind::receive:
        return YC_TASK_STATE_RECEIVING;
    case wait_kind::park:
    case wait_kind::timed_park:
        return YC_TASK_STATE_PARKED;
    case wait_kind::lock:
    case wait_kind::acquire:
        return YC_TASK_STATE_LOCKING;
    default:
        return YC_TASK_STATE_WAITING;
    }
}

// The wait that speaks for a live task: the oldest that is pending, or else the oldest. Or null.
const yc_wait *chief_wait(const Task &task) {
    const yc_wait *oldest = nullptr;
    for (const yc_wait *wait = task.waits; wait; wait = wait->owner.sibling) {
        if (wait->kind == wait_kind::member)
            continue;
        if (is_pending(*wait))
            return wait;
        oldest = oldest ? oldest : wait;
    }
    return oldest;
}

yc_task_state state_of(const Task &task, const yc_wait *wait) {
    switch (task.state) {
    case TaskState::ready:
        return YC_TASK_STATE_READY;
    case TaskState::blocked:
        if (wait)
            return blocked_state(*wait);
        return task.wants_input ? YC_TASK_STATE_PARKED
                                : YC_TASK_STATE_JOINING; // as main, all tasks
    case TaskState::polling:
        return YC_TASK_STATE_POLLING;
    case TaskState::done:
        return YC_TASK_STATE_DONE;
    case TaskState::cancelled:
        return YC_TASK_STATE_CANCELLED;
    case TaskState::failed:
    case TaskState::threw:
        return YC_TASK_STATE_FAILED;
    default:
        return YC_TASK_STATE_RUNNING;
    }
}

size_t frame_bytes(const yc_handle &handle) {
    if (!handle.frame)
        return 0;
    size_t bytes = handle.type->size;
    const auto *chain = static_cast<yc_chain *>(yc_handle_part(handle, handle.type->chain_offset));
    // A frame that has not started holds nothing but its state and arguments.
    if (chain && yc_handle_state(handle) != 0)
        for (void *frame = chain->innermost; frame; frame = yc_link_of(frame)->caller)
            bytes += sizeof(yc_link) + yc_link_of(frame)->type->size;
    return bytes;
}

yc_task_status start_loaded_sleep(yc_waker *wait, yc_task_status /*status*/) {
    yc_wait_offer(wait);
    return yc_wait_begin(wait, yc_task_sleep_at(wait->with.time, wait->where));
}

} // namespace

const char *describe_wait(const yc_wait &wait) {
    switch (wait.kind) {
    case wait_kind::send:
        return "sending";
    case wait_kind::receive:
        return "receiving";
    case wait_kind::lock:
        return "waiting for a mutex";
    case wait_kind::acquire:
        return "waiting for a semaphore";
    case wait_kind::event:
        return "waiting for an event";
    case wait_kind::sleep:
        return "sleeping";
    case wait_kind::park:
    case wait_kind::timed_park:
        return "parked";
    case wait_kind::join:
        return "joining";
    case wait_kind::group:
        return "joining a group";
    case wait_kind::waker:
    case wait_kind::bell:
        return wait.as.call.type && wait.as.call.type->doing ? wait.as.call.type->doing : "waiting";
    default:
        return "waiting";
    }
}

yc_task task_waited_for(const yc_wait &wait) {
    if (!is_pending(wait))
        return 0;
    if (wait.kind == wait_kind::join)
        return id_of(*static_cast<const Task *>(wait.as.call.object));
    if (wait.kind != wait_kind::lock)
        return 0;
    const yc_task owner = static_cast<const yc_mutex *>(wait.with.value)->owner;
    return owner == promised_owner ? 0 : owner;
}

yc_task_info describe_task(Scheduler &scheduler, const Task &task) {
    const bool is_live = !is_finished(task);
    const yc_wait *wait = is_live && task.state != TaskState::running ? chief_wait(task) : nullptr;
    yc_task_info info;
    info.state = state_of(task, wait);
    info.name = "main";
    info.where = wait ? wait->where : nullptr;
    info.line = 0;
    info.joining = wait ? task_waited_for(*wait) : 0;
    info.bytes = sizeof(Task);
    if (is_fiber(task)) {
        scheduler.fibers->describe(scheduler, task, info);
    } else if (&task != scheduler.main) {
        const yc_handle &handle = scheduler.tasks.handle_of(task);
        info.name = handle.type->name;
        info.line = is_live ? yc_handle_state(handle) : 0;
        info.bytes += sizeof handle + frame_bytes(handle);
    }
    for (wait = is_live ? task.waits : nullptr; wait; wait = wait->owner.sibling)
        info.bytes += wait->use == wait_use::polled ? 0 : sizeof *wait;
    return info;
}

} // namespace runtime
} // namespace yc

using namespace yc::runtime;

yc_task_status yc_task_find(yc_task task, yc_task_info *info) {
    const Task *found = find_task(task);
    if (found && info) {
        const yc_task_info described = describe_task(*this_scheduler, *found);
        yc_copy(info, &described, sizeof described);
    }
    return found ? YC_TASK_OK : YC_TASK_UNKNOWN;
}

const char *yc_wait_save(const yc_wait *wait, unsigned long long *left) {
    const yc_wait &record = in_effect(*wait);
    *left = 0;
    if (record.kind == wait_kind::loaded)
        *left = record.with.time;
    else if (record.status < 0)
        return "in a wait that has failed";
    else if (record.kind == wait_kind::sleep && is_pending(record) && this_scheduler)
        *left = this_scheduler->timers.time_left(record);
    else if (is_pending(record) ||
             (record.kind != wait_kind::sleep && record.kind != wait_kind::turn))
        return describe_wait(record);
    return nullptr;
}

void yc_wait_load(yc_wait *wait, unsigned long long left, const char *where) {
    static const yc_waker_type loaded = {nullptr, start_loaded_sleep, nullptr};
    wait->as.call.type = &loaded;
    wait->kind = wait_kind::loaded;
    wait->status = YC_TASK_OK;
    wait->with.time = left;
    wait->where = where;
}

const char *yc_task_status_name(yc_task_status status) {
    switch (status) {
    case YC_TASK_FAILED:
        return "YC_TASK_FAILED";
    case YC_TASK_STOPPED:
        return "YC_TASK_STOPPED";
    case YC_TASK_CLOSED:
        return "YC_TASK_CLOSED";
    case YC_TASK_NOT_READY:
        return "YC_TASK_NOT_READY";
    case YC_TASK_TIMED_OUT:
        return "YC_TASK_TIMED_OUT";
    case YC_TASK_CANCELLED:
        return "YC_TASK_CANCELLED";
    case YC_TASK_DEADLOCK:
        return "YC_TASK_DEADLOCK";
    case YC_TASK_CANCELLING:
        return "YC_TASK_CANCELLING";
    case YC_TASK_NESTED:
        return "YC_TASK_NESTED";
    case YC_TASK_WRONG_THREAD:
        return "YC_TASK_WRONG_THREAD";
    case YC_TASK_UNKNOWN:
        return "YC_TASK_UNKNOWN";
    case YC_TASK_BUSY:
        return "YC_TASK_BUSY";
    case YC_TASK_NO_MEMORY:
        return "YC_TASK_NO_MEMORY";
    case YC_TASK_OK:
        return "YC_TASK_OK";
    case YC_TASK_PENDING:
        return "YC_TASK_PENDING";
    }
    return "unknown";
}
