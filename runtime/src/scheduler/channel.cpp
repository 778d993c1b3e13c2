// A ring buffer between two counts of permits: for room, and for values.
//
// A permit goes straight to the first waiter, so that no later task can take it meanwhile. The
// waiter copies the value itself when it goes on, so a wait that is cancelled has taken nothing.
#include "../platform/heap.h"
#include "wait.h"

using namespace yc::runtime;

// The buffer follows it in the same block.
struct yc_channel {
    struct End {
        yc_links waiters;
        size_t permits;
        size_t position;
        yc_channel *channel;
    };

    End room, values;
    size_t value_size, capacity;
    size_t untaken_outcomes;
    size_t count; // of the values in the buffer, also those that are promised to a waiter
    unsigned scheduler_serial;
    bool closed;
    bool is_on_heap;
};

static_assert(sizeof(yc_channel) <= YC_CHANNEL_HEADER_WORDS * sizeof(void *), "it must fit");

namespace {

using End = yc_channel::End;

enum class Patience : bool { try_once, wait };

bool is_foreign(const yc_channel &channel) {
    return !this_scheduler || this_scheduler->serial != channel.scheduler_serial;
}

yc_task_status finish_transfer(yc_waker *wait, yc_task_status status);
void cancel_transfer(yc_waker *wait, yc_bool was_woken);
void cancel_refusal(yc_waker *wait, yc_bool was_woken);
const yc_waker_type transferring = {nullptr, finish_transfer, cancel_transfer};
const yc_waker_type turned_away = {nullptr, finish_transfer, cancel_refusal};

void answer_first(End &end, yc_task_status status) {
    end.channel->untaken_outcomes++;
    grant_wait(*first_in(end.waiters), status, status == YC_TASK_OK ? transferring : turned_away,
               &end);
}

inline void add_permit(End &end) {
    if (first_in(end.waiters))
        answer_first(end, YC_TASK_OK);
    else
        end.permits++;
}

void turn_away(End &end) {
    while (first_in(end.waiters))
        answer_first(end, YC_TASK_CLOSED);
}

// A value that is promised comes back if that wait is cancelled, so the others wait until it is
// gone.
bool is_drained(const yc_channel &channel) {
    return channel.closed && channel.count == 0;
}

inline unsigned char *advance(yc_channel &channel, End &end) {
    auto *slot =
        reinterpret_cast<unsigned char *>(&channel + 1) + end.position * channel.value_size;
    if (++end.position == channel.capacity)
        end.position = 0;
    return slot;
}

// The caller holds one of that end's permits.
inline yc_task_status transfer(yc_channel &channel, End &end, void *value) {
    if (&end == &channel.values) {
        const unsigned char *slot = advance(channel, end);
        if (value)
            yc_copy_bytes(value, slot, channel.value_size);
        add_permit(channel.room);
        channel.count--;
        if (YC_UNLIKELY(is_drained(channel)))
            turn_away(end);
        return YC_TASK_OK;
    }
    if (channel.closed)
        return YC_TASK_CLOSED;
    if (channel.value_size > 0)
        yc_copy_bytes(advance(channel, end), value, channel.value_size);
    channel.count++;
    add_permit(channel.values);
    return YC_TASK_OK;
}

yc_task_status finish_transfer(yc_waker *wait, yc_task_status status) {
    End &end = *static_cast<End *>(wait->as.call.object);
    end.channel->untaken_outcomes--;
    return status == YC_TASK_OK ? transfer(*end.channel, end, wait->with.value) : status;
}

void cancel_refusal(yc_waker *wait, yc_bool /*was_woken*/) {
    static_cast<End *>(wait->as.call.object)->channel->untaken_outcomes--;
}

void cancel_transfer(yc_waker *wait, yc_bool was_woken) {
    cancel_refusal(wait, was_woken);
    add_permit(*static_cast<End *>(wait->as.call.object));
}

inline yc_task_status use_channel(yc_channel &channel, unsigned char kind, const void *value,
                                  Patience patience, const char *where) {
    if (is_foreign(channel))
        return YC_TASK_WRONG_THREAD;
    Scheduler &scheduler = *this_scheduler;
    End &end = kind == wait_kind::send ? channel.room : channel.values;
    const WaitCall call = {kind, &end, const_cast<void *>(value), where};
    yc_task_status status = YC_TASK_OK;
    if (patience == Patience::wait ? has_early_answer(scheduler, call, status)
                                   : is_repeat(scheduler, call, status))
        return status;
    if (end.permits > 0) {
        end.permits--;
        return transfer(channel, end, call.value);
    }
    if (kind == wait_kind::send ? channel.closed : is_drained(channel))
        return YC_TASK_CLOSED;
    if (patience == Patience::try_once)
        return YC_TASK_NOT_READY;
    yc_wait *wait = open_wait(scheduler, call, status);
    if (!wait)
        return status;
    join_queue(end.waiters, *wait);
    return await_outcome(*wait);
}

// Whether such a channel can be made in so many bytes.
bool fits(size_t size, size_t value_size, size_t capacity) {
    return capacity > 0 && size >= sizeof(yc_channel) &&
           value_size <= (size - sizeof(yc_channel)) / capacity;
}

} // namespace

yc_channel *yc_channel_create_in(void *storage, size_t size, size_t value_size, size_t capacity) {
    const bool is_aligned = reinterpret_cast<uintptr_t>(storage) % alignof(yc_channel) == 0;
    const Scheduler *scheduler = need_scheduler();
    if (!storage || !is_aligned || !fits(size, value_size, capacity) || !scheduler)
        return nullptr;
    auto *channel = static_cast<yc_channel *>(storage);
    yc_zero(channel, sizeof *channel);
    channel->room.channel = channel->values.channel = channel;
    channel->room.permits = channel->capacity = capacity;
    channel->value_size = value_size;
    channel->scheduler_serial = scheduler->serial;
    return channel;
}

yc_channel *yc_channel_create(size_t value_size, size_t capacity) {
    if (!fits(static_cast<size_t>(-1) / 2, value_size, capacity) || !need_scheduler())
        return nullptr;
    const size_t size = sizeof(yc_channel) + value_size * capacity;
    void *block = yc_heap_allocate(size, alignof(yc_channel));
    yc_channel *channel = yc_channel_create_in(block, size, value_size, capacity);
    if (channel)
        channel->is_on_heap = true;
    return channel;
}

yc_task_status yc_channel_send_at(yc_channel *channel, const void *value, const char *where) {
    return use_channel(*channel, wait_kind::send, value, Patience::wait, where);
}

yc_task_status yc_channel_receive_at(yc_channel *channel, void *value, const char *where) {
    return use_channel(*channel, wait_kind::receive, value, Patience::wait, where);
}

yc_task_status yc_channel_try_send(yc_channel *channel, const void *value) {
    return use_channel(*channel, wait_kind::send, value, Patience::try_once, nullptr);
}

yc_task_status yc_channel_try_receive(yc_channel *channel, void *value) {
    return use_channel(*channel, wait_kind::receive, value, Patience::try_once, nullptr);
}

yc_task_status yc_channel_close(yc_channel *channel) {
    if (is_foreign(*channel))
        return YC_TASK_WRONG_THREAD;
    channel->closed = true;
    turn_away(channel->room);
    if (is_drained(*channel))
        turn_away(channel->values);
    return YC_TASK_OK;
}

// From any thread, since the one that created it may have ended.
yc_task_status yc_channel_destroy(yc_channel *channel) {
    if (!channel)
        return YC_TASK_OK;
    if (channel->untaken_outcomes > 0 || first_in(channel->room.waiters) ||
        first_in(channel->values.waiters))
        return YC_TASK_BUSY;
    if (channel->is_on_heap)
        yc_heap_release(channel);
    return YC_TASK_OK;
}
