#include "task_table.h"

#include "../../platform/memory.h"

#include <cstdlib>
#include <cstring>

namespace yc::runtime {

bool TaskTable::add_chunk() {
    if (chunk_count_ == UINT32_MAX / chunk_tasks)
        return false;
    const bool at_capacity = (chunk_count_ & (chunk_count_ - 1)) == 0;
    if (at_capacity) {
        const std::size_t size = (chunk_count_ ? 2 * chunk_count_ : 1) * sizeof(Chunk);
        void *grown = retry_without_idle_memory([&] { return std::realloc(chunks_, size); });
        if (!grown)
            return false;
        chunks_ = static_cast<Chunk *>(grown);
    }
    // Index 0 is no_task.
    const std::uint32_t reserved = chunk_count_ == 0 ? 1 : 0;
    chunks_[chunk_count_] = {nullptr, no_task, reserved, reserved, first_generation_, no_chunk};
    open_ = chunk_count_++;
    return true;
}

Task *TaskTable::allocate() {
    if (open_ == no_chunk && !add_chunk())
        return nullptr;
    Chunk &chunk = chunks_[open_];
    if (!chunk.parts)
        chunk.parts = reinterpret_cast<Parts *>(map_pages(sizeof(Parts)));
    if (!chunk.parts)
        return nullptr;
    TaskIndex index = chunk.free;
    if (index)
        chunk.free = (*this)[index].next;
    else
        index = open_ * chunk_tasks + chunk.touched++;
    chunk.live++;
    if (chunk.full())
        open_ = chunk.next_open;

    Task &task = (*this)[index];
    std::memset(&task, 0, sizeof task);
    task.index = index;
    task.generation = chunk.generation;
    return &task;
}

void TaskTable::release(Task &task) {
    const std::uint32_t number = task.index / chunk_tasks;
    Chunk &chunk = chunks_[number];
    if (chunk.full()) {
        chunk.next_open = open_;
        open_ = number;
    }
    task.state = TaskState::unused;
    task.next = chunk.free;
    chunk.free = task.index;
    chunk.generation++;
    if (--chunk.live > 0 || spare_ == number)
        return;
    if (spare_ != no_chunk && chunks_[spare_].live == 0)
        unmap(chunks_[spare_]);
    spare_ = number;
}

void TaskTable::unmap(Chunk &chunk) {
    if (chunk.parts)
        unmap_pages(chunk.parts, sizeof(Parts));
    chunk.parts = nullptr;
    chunk.free = no_task;
    chunk.touched = 0;
}

void TaskTable::close() {
    for (std::uint32_t number = 0; number < chunk_count_; number++)
        unmap(chunks_[number]);
    std::free(chunks_);
}

Task *TaskTable::find(yc_task id) const {
    const auto index = static_cast<TaskIndex>(id);
    const std::uint32_t number = index / chunk_tasks;
    if (number >= chunk_count_ || index % chunk_tasks >= chunks_[number].touched)
        return nullptr;
    Task &task = (*this)[index];
    return task.state != TaskState::unused && id_of(task) == id ? &task : nullptr;
}

Task *TaskTable::after(TaskIndex index) const {
    while (++index / chunk_tasks < chunk_count_) {
        if (index % chunk_tasks >= chunks_[index / chunk_tasks].touched)
            index |= chunk_tasks - 1;
        else if ((*this)[index].state != TaskState::unused)
            return &(*this)[index];
    }
    return nullptr;
}

} // namespace yc::runtime
