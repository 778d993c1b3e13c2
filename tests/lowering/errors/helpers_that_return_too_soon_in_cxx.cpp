#include <yieldc.hpp>
#include <yieldc/scheduler.h>

template <class T> struct Channel {
    yc_task_status send(const T &value) { return yc_channel_send(channel, &value); }
    yc_task_status send_copy(T value) { return send(value); }
    yc_task_status send_default() { return send(T()); }
    yc_task_status send_member() { return send(member); }

    yc_channel *channel;
    T member;
};

yc::task<> sends(Channel<int> numbers, int value) {
    // error: 'send_copy' gives a waiting call the address of its own 'value'
    yc_await(numbers.send_copy(1));
    // error: 'send_default' gives a waiting call the address of a temporary
    yc_await(numbers.send_default());
    yc_await(numbers.send(1));
    yc_await(numbers.send_member());
    yc_await([&] { return numbers.send(value); }());
    return {};
}

template <class T> yc::task<> sends_any(Channel<T> &things) {
    // error: 'send_copy' gives a waiting call the address of its own 'value'
    yc_await(things.send_copy(T()));
    return {};
}
template yc::task<> sends_any(Channel<long> &);
