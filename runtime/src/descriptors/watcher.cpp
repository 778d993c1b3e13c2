#include "watcher.h"

#include "../platform/memory.h"
#include "../platform/waiting.h"

#include <errno.h>
#include <new>

namespace yc::runtime {
namespace {

constexpr int any_event = YC_READABLE | YC_WRITABLE;
constexpr unsigned answers_for_trust = 4;
constexpr uintptr_t close_counts = 64;
constexpr uint64_t microsecond = 1000, millisecond = 1000 * microsecond;

thread_local Watcher *this_threads;

uint16_t digest_of(yc_task task) {
    return static_cast<uint16_t>(task ^ (task >> 16) ^ (task >> 24) ^ (task >> 40));
}

uint64_t earlier(uint64_t one, uint64_t other) {
    return one < other ? one : other;
}

yc_task_status status_of_errno() {
    return errno == ENOMEM ? YC_TASK_NO_MEMORY : YC_TASK_FAILED;
}

} // namespace

const yc_waker_type Watcher::types[] = {
    {"waiting to read", finish_wait, leave_wait},
    {"waiting to write", finish_wait, leave_wait},
    {"waiting to read or write", finish_wait, leave_wait},
};

const yc_waker_type *Watcher::type_of_wait(int events) {
    return &types[events - 1];
}

int Watcher::events_of(const yc_waker *waker) {
    return static_cast<int>(waker->as.call.type - types) + 1;
}

Watcher *Watcher::current() {
    return this_threads;
}

Watcher *Watcher::start(yc_task_status &status) {
    if (this_threads)
        return this_threads;
    void *memory = yc_heap_allocate(sizeof(Watcher), alignof(Watcher));
    if (!memory) {
        status = YC_TASK_NO_MEMORY;
        return nullptr;
    }
    Watcher *watcher = this_threads = new (memory) Watcher();
    watcher->poll = [](yc_poller *poller, uint64_t timeout) {
        static_cast<Watcher *>(poller)->run(timeout);
    };
    watcher->interrupt = [](yc_poller *poller) {
        interrupt_wait(static_cast<Watcher *>(poller)->queue);
    };
    watcher->close = destroy;
    status = open_queue(watcher->queue) ? yc_scheduler_set_poller(watcher) : status_of_errno();
    if (status != YC_TASK_OK) {
        destroy(watcher);
        return nullptr;
    }
    // A child would share the queue, and take its parent's descriptors out of it.
    call_in_children([] {
        if (this_threads)
            close_queue(this_threads->queue);
    });
    return watcher;
}

void Watcher::destroy(yc_poller *poller) {
    auto *watcher = static_cast<Watcher *>(poller);
    if (watcher == this_threads)
        this_threads = nullptr;
    close_queue(watcher->queue);
    if (watcher->table)
        unmap_pages(watcher->table, watcher->capacity * sizeof(Descriptor));
    yc_heap_release(watcher);
}

bool Watcher::grow(int fd) {
    size_t larger = capacity > 0 ? capacity : 256;
    while (larger <= static_cast<size_t>(fd))
        larger *= 2;
    auto *pages = reinterpret_cast<Descriptor *>(map_pages(larger * sizeof(Descriptor)));
    if (!pages)
        return false;
    if (table) {
        yc_copy_bytes(pages, table, capacity * sizeof(Descriptor));
        unmap_pages(table, capacity * sizeof(Descriptor));
    }
    table = pages;
    capacity = larger;
    return true;
}

// Waits.

void Watcher::begin_wait(yc_waker *waker, int fd, int events) {
    if (yc_waker_is_driven(waker)) // so no scheduler would poll for it
        return end_wait(waker, fd, YC_TASK_NESTED);
    if (static_cast<size_t>(fd) >= capacity) {
        if (!is_open_descriptor(fd))
            return end_wait(waker, fd, YC_TASK_CLOSED);
        if (!grow(fd))
            return end_wait(waker, fd, YC_TASK_NO_MEMORY);
    }
    if (!is_open(queue))
        reopen();
    Descriptor &descriptor = table[fd];
    if (const uint16_t task = digest_of(yc_task_current()); task != descriptor.task) {
        descriptor.task = task;
        descriptor.answers = 0;
    }
    if (!descriptor.newest && descriptor.watched == events &&
        descriptor.answers == answers_for_trust) {
        descriptor.trust = Trust::Fresh;
        trusted++;
    } else if (descriptor.watched) {
        check(fd, descriptor.newest ? descriptor.watched | events : events);
    }
    waiters::add(descriptor.newest, waker, fd);
    waits++;
    if (!descriptor.watched)
        watch(fd, events);
}

void Watcher::end_wait(yc_waker *waker, int fd, yc_task_status status) {
    waiters::mark_ended(waker,
                        status == YC_TASK_OK ? (fd * close_counts) + table[fd].closes : errno);
    yc_wake(waker, status);
}

// Ends the waits for any of `events`, oldest first. False if there are none.
bool Watcher::wake(int fd, int events, yc_task_status status) {
    Descriptor &descriptor = table[fd];
    const size_t waits_before = waits;
    for (yc_waker *waker = waiters::oldest(descriptor.newest), *next; waker; waker = next) {
        next = waiters::newer(waker);
        if (!(events_of(waker) & events))
            continue;
        if (!next)
            descriptor.newest = waiters::older(waker);
        waiters::remove(waker);
        waits--;
        end_trust(descriptor);
        end_wait(waker, fd, status);
    }
    return waits != waits_before;
}

yc_task_status Watcher::finish_wait(yc_waker *waker, yc_task_status status) {
    const uintptr_t note = waiters::number_of(waker);
    if (status == YC_TASK_FAILED)
        errno = static_cast<int>(note);
    // Another task may have closed it since the wake, and the number may be another file's by now.
    if (status == YC_TASK_OK &&
        this_threads->table[note / close_counts].closes != note % close_counts)
        return YC_TASK_CLOSED;
    return status;
}

// A wake needn't be kept, since the descriptor is reported for as long as it is ready.
void Watcher::leave_wait(yc_waker *waker, yc_bool) {
    if (waiters::has_ended(waker))
        return;
    Watcher &watcher = *this_threads;
    if (waiters::is_newest(waker)) {
        Descriptor &descriptor = watcher.table[waiters::number_of(waker)];
        descriptor.newest = waiters::older(waker);
        descriptor.answers = 0;
        watcher.end_trust(descriptor);
    }
    waiters::remove(waker);
    watcher.waits--;
}

void Watcher::forget(int fd) {
    if (static_cast<size_t>(fd) >= capacity)
        return;
    Descriptor &descriptor = table[fd];
    wake(fd, any_event, YC_TASK_CLOSED);
    if (descriptor.watched)
        remove_watch(queue, fd);
    descriptor.watched = 0;
    descriptor.closes = (descriptor.closes + 1) % close_counts;
}

// The kernel's queue.

void Watcher::end_trust(Descriptor &descriptor) {
    if (descriptor.trust != Trust::None)
        trusted--;
    descriptor.trust = Trust::None;
}

// Adds it to the queue, or else ends its waits.
void Watcher::watch(int fd, int events) {
    Descriptor &descriptor = table[fd];
    descriptor.answers = 0;
    switch (is_open(queue) ? add_watch(queue, {fd, events, ++descriptor.tag}) : Added::Refused) {
    case Added::Yes:
        descriptor.watched = events;
        break;
    case Added::NotOpen:
        wake(fd, any_event, YC_TASK_CLOSED);
        break;
    case Added::AlwaysReady:
        wake(fd, any_event, YC_TASK_OK);
        break;
    case Added::Refused:
        wake(fd, any_event, status_of_errno());
        break;
    }
}

// Has a descriptor that was added watched for `events`, and so learns whether it is still there.
void Watcher::check(int fd, int events) {
    Descriptor &descriptor = table[fd];
    const bool was_trusted = descriptor.trust != Trust::None;
    end_trust(descriptor);
    if (change_watch(queue, {fd, events, descriptor.tag})) {
        descriptor.watched = events;
        return;
    }
    descriptor.watched = 0;
    if (was_trusted) // its wait began after the close, and is for the new file
        watch(fd, events);
    else
        wake(fd, any_event, YC_TASK_CLOSED);
}

// Fills a new queue with the descriptors that have waiters.
void Watcher::reopen() {
    open_queue(queue);
    for (size_t fd = 0; fd < capacity; fd++) {
        const int events = table[fd].watched;
        if (!events)
            continue;
        table[fd].watched = 0;
        if (table[fd].newest)
            watch(static_cast<int>(fd), events);
    }
}

// Polling.

void Watcher::take_report(Watch report, bool has_hung_up) {
    Descriptor &descriptor = table[report.fd];
    if (!descriptor.watched || descriptor.tag != report.tag) {
        has_stray_file = true;
    } else if (wake(report.fd, report.events, YC_TASK_OK)) {
        if (has_hung_up) // so it will soon be closed
            descriptor.answers = 0;
        else if (descriptor.answers < answers_for_trust)
            descriptor.answers++;
    } else if (descriptor.newest) { // only the other direction is still wanted
        check(report.fd, any_event & ~report.events);
    } else {
        remove_watch(queue, report.fd);
        descriptor.watched = 0;
    }
}

void Watcher::review(bool was_idle) {
    review_time = YC_FOREVER;
    for (size_t fd = 0; fd < capacity && trusted > 0; fd++) {
        Descriptor &descriptor = table[fd];
        if (descriptor.trust == Trust::Fresh) {
            descriptor.trust = Trust::Overdue;
        } else if (descriptor.trust == Trust::Overdue) {
            if (was_idle) // to check such slow waits at once costs less than waking up for them
                descriptor.answers = 0;
            check(static_cast<int>(fd), descriptor.watched);
        }
    }
}

void Watcher::sweep() {
    sweep_time = YC_FOREVER;
    for (size_t fd = 0; fd < capacity; fd++)
        if (table[fd].newest)
            check(static_cast<int>(fd), table[fd].watched);
}

void Watcher::run(uint64_t timeout) {
    const size_t waits_before = waits;
    uint64_t time = now();
    const uint64_t end = timeout < YC_FOREVER - time ? time + timeout : YC_FOREVER;
    // Both intervals grow with the work that they lead to, which so stays a small share of the
    // time.
    if (sweep_time == YC_FOREVER)
        sweep_time = time + (100 + waits) * millisecond;
    for (bool was_idle = false;; was_idle = true) {
        if (!is_open(queue))
            reopen();
        if (time >= review_time)
            review(was_idle);
        if (time >= sweep_time)
            sweep();
        if (trusted == 0)
            review_time = YC_FOREVER;
        else if (review_time == YC_FOREVER)
            review_time = time + millisecond + (50 * trusted + capacity / 8) * microsecond;
        if (waits != waits_before)
            break;

        const uint64_t due = earlier(end, earlier(review_time, sweep_time));
        const Report take = [](Watch report, bool has_hung_up) {
            this_threads->take_report(report, has_hung_up);
        };
        if (!wait_for_reports(queue, timeout > 0 ? due : 0, take) || (time = now()) >= end)
            break;
    }
    // A closed descriptor's file lives on in a copy. Only a new queue is rid of its reports.
    if (has_stray_file) {
        has_stray_file = false;
        sweep();
        empty_queue(queue);
        reopen();
    }
}

} // namespace yc::runtime
