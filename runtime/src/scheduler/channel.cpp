// A ring buffer between two semaphores.
#include "../platform/memory.h"
#include "wait.h"

#include <cstdlib>
#include <cstring>

using namespace yc::runtime;

// The buffer follows it in the same block.
struct yc_channel {
    Semaphore room, values;
    std::size_t value_size, capacity;
    std::size_t read_at, write_at;
    std::uint32_t scheduler_serial;
    bool closed;
};

namespace {

enum class Patience : bool { try_once, wait };

bool is_foreign(const yc_channel &channel) {
    return !this_scheduler || this_scheduler->serial != channel.scheduler_serial;
}

std::byte *advance(yc_channel &channel, std::size_t &position) {
    std::byte *slot = reinterpret_cast<std::byte *>(&channel + 1) + position * channel.value_size;
    if (++position == channel.capacity)
        position = 0;
    return slot;
}

inline yc_task_status acquire(yc_channel &channel, Wait wait, Patience patience,
                              const char *where) {
    if (is_foreign(channel))
        return YC_TASK_WRONG_THREAD;
    Scheduler &scheduler = *this_scheduler;
    Task &self = *scheduler.current;
    Semaphore &semaphore = wait == Wait::send ? channel.room : channel.values;
    if (has_waited(self, wait) && self.semaphore == &semaphore)
        return take_outcome(self);
    if (semaphore.permits > 0) {
        semaphore.permits--;
        return YC_TASK_OK;
    }
    if (channel.closed)
        return YC_TASK_CLOSED;
    if (patience == Patience::try_once)
        return YC_TASK_NOT_READY;
    if (const yc_task_status status = check_may_wait(scheduler))
        return status;
    self.semaphore = &semaphore;
    semaphore.unreturned_waits++;
    scheduler.tasks.push_back(semaphore.waiters, self);
    return block(scheduler, wait, where);
}

yc_task_status send(yc_channel &channel, const void *value, Patience patience, const char *where) {
    if (const yc_task_status status = acquire(channel, Wait::send, patience, where))
        return status;
    if (channel.closed)
        return YC_TASK_CLOSED;
    if (channel.value_size > 0)
        std::memcpy(advance(channel, channel.write_at), value, channel.value_size);
    add_permit(*this_scheduler, channel.values);
    return YC_TASK_OK;
}

yc_task_status receive(yc_channel &channel, void *value, Patience patience, const char *where) {
    if (const yc_task_status status = acquire(channel, Wait::receive, patience, where))
        return status;
    const std::byte *slot = advance(channel, channel.read_at);
    if (value)
        std::memcpy(value, slot, channel.value_size);
    add_permit(*this_scheduler, channel.room);
    return YC_TASK_OK;
}

void turn_away(Scheduler &scheduler, const Semaphore &semaphore) {
    while (semaphore.waiters.first)
        unblock(scheduler, scheduler.tasks[semaphore.waiters.first], YC_TASK_CLOSED);
}

} // namespace

yc_channel *yc_channel_create(size_t value_size, size_t capacity) {
    if (capacity == 0 || value_size > (SIZE_MAX / 2 - sizeof(yc_channel)) / capacity)
        return nullptr;
    const Scheduler *scheduler = need_scheduler();
    if (!scheduler)
        return nullptr;
    const std::size_t size = sizeof(yc_channel) + value_size * capacity;
    auto *channel =
        static_cast<yc_channel *>(retry_without_idle_memory([size] { return std::malloc(size); }));
    if (!channel)
        return nullptr;
    *channel = {};
    channel->room.permits = channel->capacity = capacity;
    channel->value_size = value_size;
    channel->scheduler_serial = scheduler->serial;
    return channel;
}

yc_task_status yc_channel_send_at(yc_channel *channel, const void *value, const char *where) {
    return send(*channel, value, Patience::wait, where);
}

yc_task_status yc_channel_receive_at(yc_channel *channel, void *value, const char *where) {
    return receive(*channel, value, Patience::wait, where);
}

yc_task_status yc_channel_try_send(yc_channel *channel, const void *value) {
    return send(*channel, value, Patience::try_once, nullptr);
}

yc_task_status yc_channel_try_receive(yc_channel *channel, void *value) {
    return receive(*channel, value, Patience::try_once, nullptr);
}

yc_task_status yc_channel_close(yc_channel *channel) {
    if (is_foreign(*channel))
        return YC_TASK_WRONG_THREAD;
    channel->closed = true;
    turn_away(*this_scheduler, channel->room);
    turn_away(*this_scheduler, channel->values);
    return YC_TASK_OK;
}

// From any thread, since the one that created it may have ended.
yc_task_status yc_channel_destroy(yc_channel *channel) {
    if (channel && channel->room.unreturned_waits + channel->values.unreturned_waits > 0)
        return YC_TASK_BUSY;
    std::free(channel);
    return YC_TASK_OK;
}
