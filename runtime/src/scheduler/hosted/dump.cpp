// A line for each task, with each of its waits:
//
//     task 2 (serve): receiving at serve.c:14, sleeping at serve.c:15, 232 bytes
#include "../describe.h"

#include <cstdio>

using namespace yc::runtime;

namespace {

// For all that a task may be doing but its waits.
const char *state_name(yc_task_state state) {
    switch (state) {
    case YC_TASK_STATE_READY:
        return "ready";
    case YC_TASK_STATE_RUNNING:
        return "running";
    case YC_TASK_STATE_JOINING:
        return "joining";
    case YC_TASK_STATE_POLLING:
        return "polling";
    case YC_TASK_STATE_DONE:
        return "done";
    case YC_TASK_STATE_CANCELLED:
        return "cancelled";
    case YC_TASK_STATE_FAILED:
        return "failed";
    default:
        return "parked";
    }
}

bool is_shown(const yc_wait &wait) {
    return is_pending(wait) && wait.kind != wait_kind::member;
}

void print_wait(std::FILE *out, const yc_wait &wait) {
    std::fputs(describe_wait(wait), out);
    if (const unsigned long long other = task_waited_for(wait))
        std::fprintf(out, wait.kind == wait_kind::lock ? " that task %llu holds" : " task %llu",
                     other);
    if (wait.where)
        std::fprintf(out, " at %s", wait.where);
    std::fputs(", ", out);
}

void print_task(std::FILE *out, const Task &task, const yc_task_info &info) {
    const yc_wait *const waits = is_finished(task) ? nullptr : task.waits;
    bool has_pending = false;
    for (const yc_wait *wait = waits; wait; wait = wait->owner.sibling)
        has_pending = has_pending || is_shown(*wait);

    std::fprintf(out, "task %llu (%s): ", static_cast<unsigned long long>(id_of(task)), info.name);
    if (task.state != TaskState::blocked || task.wants_input || !has_pending) {
        std::fputs(state_name(info.state), out);
        if (info.where && !has_pending)
            std::fprintf(out, " at %s", info.where);
        else if (info.line)
            std::fprintf(out, " at line %lu", info.line);
        std::fputs(", ", out);
    }
    for (const yc_wait *wait = waits; wait; wait = wait->owner.sibling)
        if (is_shown(*wait))
            print_wait(out, *wait);
    if (task.stopping && !is_finished(task))
        std::fputs("asked to stop, ", out);
    std::fprintf(out, "%zu bytes\n", info.bytes);
}

} // namespace

void yc_scheduler_dump(FILE *out) {
    std::size_t live = 0;
    std::size_t finished = 0;
    std::size_t bytes = 0;
    Scheduler *scheduler = this_scheduler;
    for (const Task *task = scheduler ? scheduler->main : nullptr; task;
         task = scheduler->tasks.after(task->index)) {
        const yc_task_info info = describe_task(*scheduler, *task);
        print_task(out, *task, info);
        (is_finished(*task) ? finished : live)++;
        bytes += info.bytes;
    }
    std::fprintf(out, "%zu live, %zu finished, %zu bytes\n", live, finished, bytes);
}
