#include "../readiness.h"

#include "../../exported.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/timerfd.h>
#include <unistd.h>

namespace yc::runtime {
namespace {

constexpr uint64_t alarm_data = UINT64_MAX, timer_data = UINT64_MAX - 1;

int control(const ReadyQueue &ready, int operation, Watch watch) {
    epoll_event event{};
    if (watch.events & YC_READABLE)
        event.events |= EPOLLIN | EPOLLRDHUP;
    if (watch.events & YC_WRITABLE)
        event.events |= EPOLLOUT;
    event.data.u64 = (uint64_t{watch.tag} << 32) | static_cast<uint32_t>(watch.fd);
    return epoll_ctl(ready.queue, operation, watch.fd, &event);
}

Watch watch_of(const epoll_event &event) {
    int events = 0;
    if (event.events & (EPOLLIN | EPOLLRDHUP | EPOLLHUP | EPOLLERR))
        events |= YC_READABLE;
    if (event.events & (EPOLLOUT | EPOLLHUP | EPOLLERR))
        events |= YC_WRITABLE;
    return {static_cast<int>(event.data.u64 & INT_MAX), events,
            static_cast<uint16_t>(event.data.u64 >> 32)};
}

void close_if_open(int &fd) {
    if (fd >= 0)
        close(fd);
    fd = -1;
}

// The queue may have been given a number that the user had closed, and still asks about.
bool is_own(const ReadyQueue &ready, int fd) {
    return fd == ready.queue || fd == ready.alarm || fd == ready.timer;
}

// Each time that the alarm or the timer goes off is an edge, so neither needs to be read.
bool add_own(const ReadyQueue &ready, int fd, uint64_t data) {
    epoll_event event{};
    event.events = EPOLLIN | EPOLLET;
    event.data.u64 = data;
    return epoll_ctl(ready.queue, EPOLL_CTL_ADD, fd, &event) == 0;
}

void set_timer(ReadyQueue &ready, uint64_t end) {
    // A time_t may have only 32 bits.
    constexpr uint64_t second = 1000000000, latest = INT32_MAX * second;
    ready.timer_end = end;
    end = end < latest ? end : latest;
    itimerspec setting{};
    setting.it_value.tv_sec = static_cast<time_t>(end / second);
    setting.it_value.tv_nsec = static_cast<long>(end % second);
    timerfd_settime(ready.timer, TFD_TIMER_ABSTIME, &setting, nullptr);
}

} // namespace

bool open_queue(ReadyQueue &ready) {
    if (is_open(ready))
        return true;
    if (ready.alarm < 0 && (ready.alarm = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) < 0)
        return false;
    if (ready.timer < 0 && (ready.timer = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC)) < 0)
        return false;
    if ((ready.queue = epoll_create1(EPOLL_CLOEXEC)) < 0)
        return false;
    ready.timer_end = YC_FOREVER;
    if (!add_own(ready, ready.alarm, alarm_data) || !add_own(ready, ready.timer, timer_data))
        empty_queue(ready);
    return is_open(ready);
}

void empty_queue(ReadyQueue &ready) {
    close_if_open(ready.queue);
}

void close_queue(ReadyQueue &ready) {
    close_if_open(ready.queue);
    close_if_open(ready.alarm);
    close_if_open(ready.timer);
}

Added add_watch(const ReadyQueue &ready, Watch watch) {
    if (is_own(ready, watch.fd))
        return Added::NotOpen;
    // It is there already if a copy of a closed descriptor has got the old number back.
    if (control(ready, EPOLL_CTL_ADD, watch) == 0 ||
        (errno == EEXIST && change_watch(ready, watch)))
        return Added::Yes;
    if (errno == EBADF)
        return Added::NotOpen;
    return errno == EPERM ? Added::AlwaysReady : Added::Refused;
}

bool change_watch(const ReadyQueue &ready, Watch watch) {
    return control(ready, EPOLL_CTL_MOD, watch) == 0;
}

void remove_watch(const ReadyQueue &ready, int fd) {
    control(ready, EPOLL_CTL_DEL, {fd, 0, 0});
}

bool wait_for_reports(ReadyQueue &ready, uint64_t end, Report report) {
    if (end > 0 && end < ready.timer_end)
        set_timer(ready, end);
    constexpr int batch = 256;
    epoll_event events[batch];
    const int count = epoll_wait(ready.queue, events, batch, end > 0 ? -1 : 0);
    bool was_quiet = count >= 0;
    for (int i = 0; i < count; i++) {
        const epoll_event &event = events[i];
        if (event.data.u64 == timer_data) {
            ready.timer_end = YC_FOREVER;
            continue;
        }
        was_quiet = false;
        if (event.data.u64 != alarm_data)
            report(watch_of(event), (event.events & (EPOLLRDHUP | EPOLLHUP | EPOLLERR)) != 0);
    }
    return was_quiet;
}

void interrupt_wait(const ReadyQueue &ready) {
    eventfd_write(ready.alarm, 1);
}

bool is_open_descriptor(int fd) {
    return fcntl(fd, F_GETFD) >= 0;
}

int close_descriptor(int fd) {
    return close(fd);
}

void call_in_children(void (*run)()) {
    static bool is_registered;
    if (!__atomic_exchange_n(&is_registered, true, __ATOMIC_RELAXED))
        pthread_atfork(nullptr, nullptr, run);
}

} // namespace yc::runtime
