// A thread's waits for descriptors, and the kernel's queue that ends them.
//
// A descriptor stays in the queue between waits, so that a request costs no more system calls than
// in a hand-written loop. But a plain close() takes it out without a word, and its number comes
// back as another file:
//
//     yc_task_wait_fd(5, YC_READABLE);
//     close(5);
//     accept(listener, ...);              gives 5
//     yc_task_wait_fd(5, YC_READABLE);    would never end, if we took 5 to be in the queue
//
// Only a system call, a *check*, can tell. So a wait begins with one, unless it continues a
// conversation: the same task has waited for the same thing several times, and been answered. That
// wait is *trusted*, and is checked only if it lasts. A mistake so costs a short delay, never a
// wake.
//
// A descriptor may also be closed under a waiter. For that, every wait is checked again by a rare
// *sweep*, which is due only if tasks have run since the last.
#pragma once

#include "../platform/readiness.h"
#include "waiters.h"

namespace yc::runtime {

enum class Trust : unsigned char {
    None,
    Fresh,  // the only waiter began without a check
    Overdue // and has been through a review, so the next one checks it
};

// Zeros are a descriptor that nobody has waited for.
struct Descriptor {
    yc_waker *newest;
    uint16_t tag;          // differs each time that it is added to the queue
    uint16_t task;         // a digest of the last waiter's id
    unsigned char watched; // the events that the queue has for it; 0 if it is not there
    unsigned char answers; // to that task, in a row
    unsigned char closes;  // by yc_task_close_fd, modulo close_counts
    Trust trust;
};

class Watcher : public yc_poller {
public:
    // The calling thread's, or null.
    static Watcher *current();
    // The same, made if need be. Null sets `status`.
    static Watcher *start(yc_task_status &status);

    static const yc_waker_type *type_of_wait(int events);

    // Lists the waker, or wakes it.
    void begin_wait(yc_waker *waker, int fd, int events);
    // The descriptor is about to be closed.
    void forget(int fd);

private:
    static const yc_waker_type types[3];
    static int events_of(const yc_waker *waker);
    static yc_task_status finish_wait(yc_waker *waker, yc_task_status status);
    static void leave_wait(yc_waker *waker, yc_bool was_woken);
    static void destroy(yc_poller *poller);

    bool grow(int fd);
    void end_wait(yc_waker *waker, int fd, yc_task_status status);
    bool wake(int fd, int events, yc_task_status status);
    void end_trust(Descriptor &descriptor);
    void watch(int fd, int events);
    void check(int fd, int events);
    void reopen();

    void run(uint64_t timeout);
    void take_report(Watch report, bool has_hung_up);
    void review(bool was_idle);
    void sweep();

    ReadyQueue queue;
    Descriptor *table = nullptr; // by number
    size_t capacity = 0;
    size_t trusted = 0;
    uint64_t review_time = YC_FOREVER, sweep_time = YC_FOREVER;
    bool has_stray_file = false;
};

} // namespace yc::runtime
