// What the scheduler asks of an operating system: a clock, a way to idle, and a lock. On bare metal
// the user gives these, in a yc_board.
#pragma once

#include <stdint.h>

namespace yc::runtime {

// Nanoseconds on the monotonic clock.
uint64_t now();
// The same, or up to `rough_clock_lag` less, if the system can tell that faster.
uint64_t rough_now();
constexpr uint64_t rough_clock_lag = 20000000;

// Takes any time, and may return early.
void sleep_thread(uint64_t nanoseconds);

// Lets another thread cut a sleep short.
struct Alarm {
    intptr_t handle;
};

// False if the system has no room for one.
bool open_alarm(Alarm &alarm);
void close_alarm(Alarm alarm);
// From any thread: ends the present or the next sleep on this alarm.
void sound_alarm(Alarm alarm);
// As sleep_thread.
void sleep_until_alarm(Alarm alarm, uint64_t nanoseconds);

// One lock for the process, around what a ring of a bell shares with a scheduler.
void lock_bells();
void unlock_bells();

} // namespace yc::runtime
