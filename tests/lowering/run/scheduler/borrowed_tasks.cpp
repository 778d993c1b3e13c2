// A task that an arm has borrowed keeps its result and its wait.
#include "check.hpp"

#include <yieldc.hpp>
#include <yieldc/scheduler.h>

yc_channel *channel;
int flag;

yc::task<Token> receive() {
    int value = 0;
    expect(yc_await(yc_channel_receive(channel, &value)), YC_TASK_OK);
    return Token(value);
}

void send(int value) { expect(yc_channel_try_send(channel, &value), YC_TASK_OK); }

struct FlagIsTwo {
    yc_status poll() { return flag == 2 ? YC_DONE : YC_WAITING; }
    void result() {}
    void cancel() {}
};

yc::task<Token> waits_beside_a_loser() {
    yc::task<Token> receiving = receive();
    yc_race(yc_await(receiving), yc_await(yc_task_yield()));
    yc_wait_until(flag == 1);
    yc_race(yc_await(receiving), yc_await(yc_task_yield()));
    yc_await(FlagIsTwo());
    send(1);
    expect(yc_race(yc_await(receiving), yc_await(yc_task_park())), 0);
    return yc_await(receiving);
}

yc::task<Token> takes_twice() {
    yc::task<Token> receiving = receive();
    Token first, second;
    send(2);
    try {
        yc_all(first = yc_await(receiving), second = yc_await(receiving));
    } catch (const std::exception &) {
        mark("refused");
    }
    return first;
}

yc::task<Token> kept;

yc::task<Token> gives_up() {
    kept = receive();
    yc_race(yc_await(kept), yc_await(yc_task_yield()));
    return {};
}

int value_of(yc_task task) {
    Token result;
    expect(yc_task_join(task, &result), YC_TASK_OK);
    return result.value();
}

// warning: yc_task_sleep doesn't wait in a coroutine that runs as a task
yc::task<> forgets_to_await() {
    yc_task_sleep(1);
    return {};
}

int main() {
    channel = yc_channel_create(sizeof(int), 1);
    const yc_task task = yc_task_spawn_handle(waits_beside_a_loser());
    while (flag < 2) {
        for (int turn = 0; turn < 4; turn++)
            yc_task_yield();
        flag++;
    }
    expect(value_of(task), 1);
    expect(value_of(yc_task_spawn_handle(takes_twice())), 2);
    expect_text(take_trace(), "refused");
    value_of(yc_task_spawn_handle(gives_up()));
    send(3);
    expect(value_of(yc_task_spawn_handle(std::move(kept))), 3);
    expect(yc_channel_destroy(channel), YC_TASK_OK);
    return finish();
}
