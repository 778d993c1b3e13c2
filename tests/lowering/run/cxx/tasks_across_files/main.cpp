// Tasks from a prototype and from a lowered header, on the scheduler.
// flags: -std=c++20 -pedantic
// skip: stackful
// engine: on_a_stack stackful
#include "check.hpp"
#include "producer.hpp"

YC_STACKFUL YC_COROUTINE int on_a_stack(Mailbox<int> &box) {
    int value = 0;
    expect(yc_await(yc_task_sleep(1)), YC_TASK_OK);
    return yc_race(yc_await(yc_task_park()), value = yc_await(box.receive())) * 10 + value;
}

yc::task<Token> consume() {
    Mailbox<int> box;
    // A receive that loses takes nothing.
    note(yc_await(within(1000, box.receive(), -1)));
    const yc_task producer = yc_task_spawn_handle(made_by([&] { return produce(box, 4); }));
    note(yc_await(within(4000000000, box.receive(), -1)));
    note(on_a_stack(box));
    int total = 0;
    for (int value : yc_await(box.all()))
        total += value;
    expect(yc_await(yc_task_join(producer, nullptr)), YC_TASK_OK);

    const yc_task failing = yc_task_spawn_handle(fail_later(9));
    try {
        yc_await(yc_task_join(failing, nullptr));
    } catch (int code) {
        note(code);
    }
    return Token(total);
}

yc::task<> sleeps(Mailbox<int> &box) {
    Pinned s('s');
    yc_all(yc_await(yc_task_sleep(YC_FOREVER)), yc_await(box.receive()));
    return {};
}

int spins(Mailbox<int> &box) {
    // warning: this loop spins while 'Mailbox<int>::all' waits|this loop spins while 'Mailbox::all' waits
    for (int value : box.all())
        return value;
    return 0;
}

int main() {
    Token total;
    expect(yc_task_join(yc_task_spawn_handle(consume()), &total), YC_TASK_OK);
    expect(total.value(), 7);
    expect_text(take_trace(), "-1 1 12 9");

    Mailbox<int> box;
    const yc_task sleeper = yc_task_spawn_handle(sleeps(box));
    yc_task_yield();
    yc_task_info info;
    yc_task_find(sleeper, &info);
    expect_text(info.name, "sleeps");
    expect(info.state != YC_TASK_STATE_POLLING && info.state != YC_TASK_STATE_READY, true);
    yc_task_cancel(sleeper);
    expect(yc_task_join(sleeper, nullptr), YC_TASK_CANCELLED);
    expect_text(take_trace(), "+s -s");
    return finish();
}
