// What a scheduler is made of on bare metal: the user's storage, clock and idle step. The names are
// those of ../hosted/host.h, which says what they mean. Most have nothing to do here.
#pragma once

#include "../fiber_calls.h"

#define YC_OPTIONAL [[gnu::weak]]
#define YC_ONE_COPY [[gnu::noinline]]

namespace yc {
namespace runtime {

// Times that the scheduler idles for. The longest is about two seconds, after which it idles again.
using Span = uint32_t;

// Linked one way, since a task seldom leaves from the middle.
struct TaskList {
    Task *first, *last;
    unsigned count;
};

class TaskTable {
public:
    void open(yc_task_slot *slots, size_t count) {
        slots_ = reinterpret_cast<Slot *>(slots) - 1; // index 0 is no_task
        count_ = count;
    }

    Task *allocate() {
        for (size_t index = 1; index <= count_; index++) {
            Task &task = slots_[index].task;
            if (task.state == TaskState::unused) {
                task.index = static_cast<TaskIndex>(index);
                return &task;
            }
        }
        return nullptr;
    }
    void release(Task &task) {
        const auto generation = static_cast<TaskIndex>(task.generation + 1);
        yc_zero(&task, sizeof task);
        task.generation = generation;
    }

    Task &operator[](TaskIndex index) const { return slots_[index].task; }
    yc_handle &handle_of(const Task &task) const {
        return reinterpret_cast<Slot &>(const_cast<Task &>(task)).handle;
    }
    Task *find(yc_task id) const;
    Task *after(TaskIndex index) const;

    static Task &first_of(const TaskList &list) { return *list.first; }

    YC_ONE_COPY static void push_back(TaskList &list, Task &task) {
        task.next = nullptr;
        (list.first ? list.last->next : list.first) = &task;
        list.last = &task;
        list.count++;
    }

    static void push_front(TaskList &list, Task &task) {
        task.next = list.first;
        list.last = list.first ? list.last : &task;
        list.first = &task;
        list.count++;
    }

    YC_ONE_COPY static void remove(TaskList &list, const Task &task) {
        Task *previous = nullptr;
        Task **link = &list.first;
        for (; *link != &task; link = &previous->next)
            previous = *link;
        *link = task.next;
        list.last = task.next ? list.last : previous;
        list.count--;
    }

private:
    struct Slot {
        Task task;
        yc_handle handle;
    };
    static_assert(sizeof(Slot) <= sizeof(yc_task_slot), "it must fit");

    Slot *slots_;
    size_t count_;
};

// A queue in order of time, since there are few. The clock counts ticks and may wrap, so its steps
// are added up. That needs a reading in each lap only while a timer is set.
class Timers {
public:
    bool make_room() const { return true; }
    void add(yc_wait &wait, uint64_t delay);
    static constexpr bool is_queue = true; // so that a wait leaves it as it does any other
    void remove(const yc_wait & /*wait*/) const {}

    template <class End> void for_each_due(End end) {
        while (until_next() == 0)
            end(*reinterpret_cast<yc_wait *>(queue_.next));
    }

    uint64_t time_left(const yc_wait &wait);
    Span until_next();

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

    yc_wait *own_wait(const Task & /*main*/) { return &wait_of_main; }
    yc_status resume_handle(const yc_handle &handle, void *& /*exception*/) const {
        return handle.type->resume(handle.frame, nullptr);
    }
    bool is_in_nested_fiber(const Task & /*task*/) const { return false; }
    void warn_of_unseen_wait(const char * /*site*/) const {}
    static constexpr bool is_in_loop = false; // no callback runs there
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

inline Scheduler *start_scheduler() {
    return nullptr;
}

bool wait_for_work(Scheduler &scheduler, Span nanoseconds);

inline bool needs_stand_in(Scheduler * /*scheduler*/, const yc_wait & /*wait*/) {
    return false;
}

inline void note_stack_depth(yc_turn & /*turn*/) {}

inline bool has_left_stack(const yc_turn & /*turn*/, const void * /*address*/) {
    return false;
}

inline void pass_on_outliving_waits(Scheduler & /*scheduler*/, Task & /*task*/) {}

yc_wait *allocate_wait(Scheduler *scheduler);

inline void release_wait(Scheduler * /*scheduler*/, yc_wait &wait) {
    wait.kind = 0;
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
