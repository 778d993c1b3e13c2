#pragma once

#include <yieldc.hpp>
#include <yieldc/scheduler.h>

template <class T> class Mailbox {
public:
    Mailbox() = default;
    Mailbox(const Mailbox &) = delete;
    ~Mailbox() { yc_channel_destroy(channel_); }

    yc::task<> send(T value) {
        yc_await(yc_channel_send(channel_, &value));
        return {};
    }
    yc::task<T> receive() {
        T value{};
        yc_await(yc_channel_receive(channel_, &value));
        return value;
    }
    yc::generator<T> all() {
        for (T value{}; yc_await(yc_channel_receive(channel_, &value)) == YC_TASK_OK;)
            yc_yield(value);
        return {};
    }
    void close() { yc_channel_close(channel_); }

private:
    yc_channel *channel_ = yc_channel_create(sizeof(T), 1);
};

template <class T> yc::task<T> within(unsigned nanoseconds, yc::task<T> work, T otherwise) {
    yc_race(otherwise = yc_await(std::move(work)), yc_await(yc_task_sleep(nanoseconds)));
    return otherwise;
}

// It only hands a task on, and so stays an ordinary function.
template <class Make> yc::task<> made_by(Make make) { return make(); }
