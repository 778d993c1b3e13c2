// What a scheduler is made of on bare metal: the user's storage, clock and idle step. The names are
// those of ../hosted/host.h, which says what they mean. Most have nothing to do here.
#pragma once

#include "../fiber_calls.h"

namespace yc {
namespace runtime {

class TaskTable {
public:
    void open(yc_task_slot *slots, size_t count);

    Task *allocate();
    void release(Task &task) { task.state = TaskState::unused; }

    Task &operator[](TaskIndex index) const { return slots_[index - 1].task; }
    yc_handle &handle_of(const Task &task) const {
        return reinterpret_cast<Slot &>(const_cast<Task &>(task)).handle;
    }
    Task *find(yc_task id) const;
    Task *after(TaskIndex index) const;

private:
    struct Slot {
        Task task;
        yc_handle handle;
    };
    static_assert(sizeof(Slot) <= sizeof(yc_task_slot), "it must fit");

    Slot *slots_;
    TaskIndex count_;
};

// A queue in order of time, since there are few. The clock counts ticks and may wrap, so its steps
// are added up. That needs a reading in each lap only while a timer is set.
class Timers {
public:
    bool make_room() const { return true; }
    void add(yc_wait &wait, uint64_t delay);
    void remove(const yc_wait &wait);

    template <class End> void for_each_due(End end) {
        while (until_next() == 0)
            end(*reinterpret_cast<yc_wait *>(queue_.next));
    }

    uint64_t time_left(const yc_wait &wait);
    uint64_t until_next();

private:
    uint64_t now();

    uint64_t nanoseconds_;
    uint32_t last_ticks_;
    yc_links queue_;
};

struct Host {
    TaskTable tasks;
    const yc_board *board;
    static constexpr unsigned serial = 0;
    static const FiberCalls *const fibers;

    yc_wait *own_wait(const Task &task);
    yc_status resume_handle(const yc_handle &handle, void *& /*exception*/) const {
        return handle.type->resume(handle.frame, nullptr);
    }
    bool is_in_nested_fiber(const Task & /*task*/) const { return false; }
    void warn_of_unseen_wait(const char * /*site*/) const {}
    void enter_loop(yc_turn & /*outer*/) const {}
    void leave_loop(const yc_turn & /*outer*/) const {}
    void announce_work() const {}
    void rouse() const {}
    bool has_polled_waits() const { return false; }
    void poll_now() const {}
    void poll_now_and_then(size_t /*ready_tasks*/) const {}

    Timers timers;
    yc_wait wait_of_main;
};

inline yc_wait *Host::own_wait(const Task &task) {
    return task.index == 1 ? &wait_of_main : nullptr;
}

inline Scheduler *start_scheduler() {
    return nullptr;
}

bool wait_for_work(Scheduler &scheduler, uint64_t nanoseconds);

inline bool needs_stand_in(Scheduler * /*scheduler*/, const yc_wait & /*wait*/) {
    return false;
}

inline yc_wait *new_wait() {
    return nullptr;
}

inline void delete_wait(yc_wait & /*wait*/) {}

// A task's index leaves the upper half of this member free.
inline void set_arm_path(yc_wait &wait, size_t path) {
    wait.task |= static_cast<yc_wide_state>(path) << 16;
}

inline bool has_arm_path(const yc_wait &wait, size_t path) {
    return static_cast<uint16_t>(wait.task >> 16) == static_cast<uint16_t>(path);
}

unsigned enter_bells();
void leave_bells(unsigned lock);

// There is nowhere to print, and the messages would fill the flash.
[[noreturn, gnu::always_inline]] inline void report_misuse(const char * /*where*/,
                                                           const char * /*message*/) {
    __builtin_trap();
}

} // namespace runtime
} // namespace yc
