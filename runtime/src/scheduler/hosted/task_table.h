// Every task of a thread, by index, in chunks that go back to the system when they empty.
//
// A chunk has an array for each part that a task may have. Pages cost nothing until they are
// touched, so a million fibers pay for no handles, and tasks that only yc_await pay for no waits.
#pragma once

#include "../task.h"

#include <cstddef>
#include <cstdint>

namespace yc::runtime {

// Room for the record that fiber_tasks.cpp keeps.
struct alignas(void *) FiberRoom {
    unsigned char bytes[YC_HAS_FIBERS ? 6 * sizeof(void *) + 8 : 1];
};

struct TaskList {
    TaskIndex first, last, count;
};

class TaskTable {
public:
    // Tables that start from distant generations do not know each other's ids.
    void open(std::uint32_t first_generation) { first_generation_ = first_generation; }
    void close();

    // A record that is zero but for its id, or null without memory.
    Task *allocate();
    void release(Task &task);

    Task &operator[](TaskIndex index) const { return parts_at(index).tasks[index % chunk_tasks]; }
    [[nodiscard]] yc_handle &handle_of(const Task &task) const {
        return parts_at(task.index).handles[task.index % chunk_tasks];
    }
    [[nodiscard]] FiberRoom &fiber_of(const Task &task) const {
        return parts_at(task.index).fibers[task.index % chunk_tasks];
    }
    [[nodiscard]] yc_wait &wait_of(const Task &task) const {
        return parts_at(task.index).waits[task.index % chunk_tasks].wait;
    }
    // Null if the id is stale or was never given out.
    [[nodiscard]] Task *find(yc_task id) const;
    // The first task in use above `index`, or null.
    [[nodiscard]] Task *after(TaskIndex index) const;

    [[nodiscard]] Task &first_of(const TaskList &list) const { return (*this)[list.first]; }
    void push_back(TaskList &list, Task &task) const { insert(list, task, list.last, no_task); }
    void push_front(TaskList &list, Task &task) const { insert(list, task, no_task, list.first); }

    void remove(TaskList &list, const Task &task) const {
        const TaskIndex previous = task.previous;
        const TaskIndex next = task.next;
        (previous ? (*this)[previous].next : list.first) = next;
        (next ? (*this)[next].previous : list.last) = previous;
        list.count--;
    }

private:
    static constexpr std::uint32_t chunk_tasks = 2048;
    static constexpr std::uint32_t no_chunk = UINT32_MAX;

    struct Parts {
        Task tasks[chunk_tasks];
        yc_handle handles[chunk_tasks];
        FiberRoom fibers[chunk_tasks];
        yc_wait_slot waits[chunk_tasks];
    };

    struct Chunk {
        Parts *parts; // null while unmapped
        TaskIndex free;
        std::uint32_t touched, live;
        std::uint32_t generation; // rises with each release, and outlasts the mapping
        std::uint32_t next_open;

        [[nodiscard]] bool full() const { return !free && touched == chunk_tasks; }
    };

    [[nodiscard]] Parts &parts_at(TaskIndex index) const {
        return *chunks_[index / chunk_tasks].parts;
    }

    void insert(TaskList &list, Task &task, TaskIndex previous, TaskIndex next) const {
        task.previous = previous;
        task.next = next;
        (previous ? (*this)[previous].next : list.first) = task.index;
        (next ? (*this)[next].previous : list.last) = task.index;
        list.count++;
    }

    bool add_chunk();
    static void unmap(Chunk &chunk);

    Chunk *chunks_ = nullptr;
    std::uint32_t chunk_count_ = 0;
    std::uint32_t open_ = no_chunk;  // heads the list of those with room
    std::uint32_t spare_ = no_chunk; // the last to empty, which stays mapped
    std::uint32_t first_generation_ = 0;
};

} // namespace yc::runtime
