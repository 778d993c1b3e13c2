// Tasks and statuses, described for people.
#include "../fiber/transfer.h"
#include "../frames/link.h"
#include "scheduler.h"

#include <cinttypes>
#include <cstdio>

using namespace yc::runtime;

namespace {

const char *state_name(yc_task_state state) {
    switch (state) {
    case YC_TASK_STATE_READY:
        return "ready";
    case YC_TASK_STATE_RUNNING:
        return "running";
    case YC_TASK_STATE_JOINING:
        return "joining";
    case YC_TASK_STATE_SLEEPING:
        return "sleeping";
    case YC_TASK_STATE_PARKED:
        return "parked";
    case YC_TASK_STATE_SENDING:
        return "sending";
    case YC_TASK_STATE_RECEIVING:
        return "receiving";
    case YC_TASK_STATE_POLLING:
        return "polling";
    case YC_TASK_STATE_DONE:
        return "done";
    case YC_TASK_STATE_CANCELLED:
        return "cancelled";
    case YC_TASK_STATE_FAILED:
        return "failed";
    }
    return "unknown";
}

yc_task_state blocked_state(Wait wait) {
    switch (wait) {
    case Wait::join:
    case Wait::all_tasks:
        return YC_TASK_STATE_JOINING;
    case Wait::sleep:
        return YC_TASK_STATE_SLEEPING;
    case Wait::send:
        return YC_TASK_STATE_SENDING;
    case Wait::receive:
        return YC_TASK_STATE_RECEIVING;
    case Wait::condition:
        return YC_TASK_STATE_POLLING;
    default:
        return YC_TASK_STATE_PARKED;
    }
}

yc_task_state state_of(const Task &task) {
    switch (task.state) {
    case TaskState::ready:
        return YC_TASK_STATE_READY;
    case TaskState::blocked:
        return blocked_state(task.wait);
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

std::size_t frame_bytes(yc_handle handle) {
    if (!handle.frame)
        return 0;
    std::size_t bytes = handle.type->size;
    const auto *chain = static_cast<yc_chain *>(yc_handle_part(handle, handle.type->chain_offset));
    // A frame that has not started holds nothing but its state and arguments.
    if (chain && yc_handle_state(handle) != 0)
        for (void *frame = chain->innermost; frame; frame = yc_link_of(frame)->caller)
            bytes += sizeof(yc_link) + yc_link_of(frame)->type->size;
    return bytes;
}

yc_task_info describe(const Scheduler &scheduler, const Task &task) {
    yc_task_info info{state_of(task), "main", nullptr, 0, 0, sizeof(Task)};
    if (task.state == TaskState::ready || task.state == TaskState::blocked)
        info.where = task.where;
    if (task.state == TaskState::blocked && task.wait == Wait::join)
        info.joining = scheduler.tasks[task.joined].id();
    if (task.kind == TaskKind::fiber) {
        info.name = "fiber";
        info.bytes += task.finished() ? 0 : stack_bytes_held(task.fiber);
    } else if (task.kind == TaskKind::handle) {
        info.name = task.handle.type->name;
        info.line = task.finished() ? 0 : yc_handle_state(task.handle);
        info.bytes += frame_bytes(task.handle);
    }
    return info;
}

void print(std::FILE *out, yc_task id, const yc_task_info &info) {
    std::fprintf(out, "task %" PRIu64 " (%s): %s", id, info.name, state_name(info.state));
    if (info.joining)
        std::fprintf(out, " task %" PRIu64, info.joining);
    if (info.where)
        std::fprintf(out, " at %s", info.where);
    else if (info.line)
        std::fprintf(out, " at line %lu", info.line);
    std::fprintf(out, ", %zu bytes\n", info.bytes);
}

} // namespace

yc_task_status yc_task_find(yc_task task, yc_task_info *info) {
    const Task *found = find_task(task);
    if (found && info)
        *info = describe(*this_scheduler, *found);
    return found ? YC_TASK_OK : YC_TASK_UNKNOWN;
}

void yc_scheduler_dump(FILE *out) {
    std::size_t live = 0;
    std::size_t finished = 0;
    std::size_t bytes = 0;
    const Scheduler *scheduler = this_scheduler;
    for (const Task *task = scheduler ? scheduler->main : nullptr; task;
         task = scheduler->tasks.after(task->index)) {
        const yc_task_info info = describe(*scheduler, *task);
        print(out, task->id(), info);
        (task->finished() ? finished : live)++;
        bytes += info.bytes;
    }
    std::fprintf(out, "%zu live, %zu finished, %zu bytes\n", live, finished, bytes);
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
