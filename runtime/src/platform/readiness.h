// The kernel's queue of descriptors that are ready. A descriptor is reported for as long as it is.
//
// The queue watches a *file* under a number. It drops the file, without a word, once every copy of
// its descriptor is closed. Until then it goes on reporting it, also if the number is another's.
#pragma once

#include <stdint.h>

namespace yc::runtime {

struct ReadyQueue {
    int queue = -1;
    int alarm = -1;
    // Most waits end early, and a timeout for each would have the kernel start and stop a timer.
    // This one runs on through them.
    int timer = -1;
    uint64_t timer_end = UINT64_MAX;
};

struct Watch {
    int fd;
    int events;   // YC_READABLE and YC_WRITABLE
    uint16_t tag; // comes back with each report
};

// False, with errno, if the system refuses. Does nothing if it is open.
bool open_queue(ReadyQueue &ready);
// Drops every file, and needs open_queue again. Other threads may still call interrupt_wait.
void empty_queue(ReadyQueue &ready);
// Safe in the child of a fork.
void close_queue(ReadyQueue &ready);
inline bool is_open(const ReadyQueue &ready) {
    return ready.queue >= 0;
}

enum class Added { Yes, NotOpen, AlwaysReady, Refused /* with errno */ };
Added add_watch(const ReadyQueue &ready, Watch watch);
// False if the number no longer names the file that was added.
bool change_watch(const ReadyQueue &ready, Watch watch);
void remove_watch(const ReadyQueue &ready, int fd);

// A hang-up or an error counts as the events that it lets go on.
using Report = void (*)(Watch ready, bool has_hung_up);
// Waits until now() is `end` at the latest, which may be 0 or YC_FOREVER. True if nothing at all
// has happened, which it may also say early.
bool wait_for_reports(ReadyQueue &ready, uint64_t end, Report report);
// From any thread: ends the present or the next wait.
void interrupt_wait(const ReadyQueue &ready);

bool is_open_descriptor(int fd);
int close_descriptor(int fd);
// Has `run` called in the child of each fork. Call it with one function only, as often as you like.
void call_in_children(void (*run)());

} // namespace yc::runtime
