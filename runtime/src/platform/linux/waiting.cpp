#include "../waiting.h"

#include <poll.h>
#include <pthread.h>
#include <sys/eventfd.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

namespace yc::runtime {
namespace {

constexpr uint64_t second = 1000000000;
constexpr uint64_t longest_sleep = 86400 * second; // fits a 32-bit time_t

pthread_mutex_t bells_lock = PTHREAD_MUTEX_INITIALIZER;

uint64_t read_clock(clockid_t clock) {
    timespec time;
    clock_gettime(clock, &time);
    return static_cast<uint64_t>(time.tv_sec) * second + static_cast<uint64_t>(time.tv_nsec);
}

timespec sleep_time(uint64_t nanoseconds) {
    if (nanoseconds > longest_sleep)
        nanoseconds = longest_sleep;
    timespec time{};
    time.tv_sec = static_cast<time_t>(nanoseconds / second);
    time.tv_nsec = static_cast<long>(nanoseconds % second);
    return time;
}

} // namespace

uint64_t now() {
    return read_clock(CLOCK_MONOTONIC);
}

// It moves at each of the kernel's ticks, which are at most 10 ms apart.
uint64_t rough_now() {
    return read_clock(CLOCK_MONOTONIC_COARSE);
}

void sleep_thread(uint64_t nanoseconds) {
    const timespec time = sleep_time(nanoseconds);
    nanosleep(&time, nullptr);
}

bool open_alarm(Alarm &alarm) {
    alarm.handle = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    return alarm.handle >= 0;
}

void close_alarm(Alarm alarm) {
    close(static_cast<int>(alarm.handle));
}

// Not through `write`, where the thread could be cancelled while it holds the lock.
void sound_alarm(Alarm alarm) {
    const uint64_t one = 1;
    syscall(SYS_write, alarm.handle, &one, sizeof one);
}

void sleep_until_alarm(Alarm alarm, uint64_t nanoseconds) {
    pollfd file{static_cast<int>(alarm.handle), POLLIN, 0};
    const timespec time = sleep_time(nanoseconds);
    eventfd_t count = 0;
    if (ppoll(&file, 1, &time, nullptr) > 0)
        eventfd_read(file.fd, &count);
}

void lock_bells() {
    pthread_mutex_lock(&bells_lock);
}

void unlock_bells() {
    pthread_mutex_unlock(&bells_lock);
}

} // namespace yc::runtime
