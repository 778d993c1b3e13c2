// With one thread and no signals, nothing can ring a bell during a sleep.
#include "../waiting.h"

#include <time.h>

namespace yc::runtime {

constexpr uint64_t nanoseconds_in_second = 1000000000;

uint64_t now() {
    timespec time{};
    clock_gettime(CLOCK_MONOTONIC, &time);
    return static_cast<uint64_t>(time.tv_sec) * nanoseconds_in_second + time.tv_nsec;
}

uint64_t rough_now() {
    return now();
}

// A second at a time, since not every host takes a very long one.
void sleep_thread(uint64_t nanoseconds) {
    const timespec time = nanoseconds < nanoseconds_in_second
                              ? timespec{0, static_cast<long>(nanoseconds)}
                              : timespec{1, 0};
    nanosleep(&time, nullptr);
}

bool open_alarm(Alarm &alarm) {
    alarm.handle = 0;
    return true;
}

void close_alarm(Alarm /*alarm*/) {}
void sound_alarm(Alarm /*alarm*/) {}

void sleep_until_alarm(Alarm /*alarm*/, uint64_t nanoseconds) {
    sleep_thread(nanoseconds);
}

void lock_bells() {}
void unlock_bells() {}

} // namespace yc::runtime
