// engine: on_a_shared_stack shared-stack
#include "check.h"

#include <yieldc/scheduler.h>

static const uint64_t hour = 3600000000000;
static yc_channel *left, *right;
static int is_ready, polls;

static yc_task_state state_of(yc_task task) {
    yc_task_info info;
    expect(yc_task_find(task, &info), YC_TASK_OK);
    return info.state;
}

static void settle(void) {
    for (int round = 0; round < 9; round++)
        yc_scheduler_step(NULL);
}

static void send(yc_channel *channel, int value) {
    expect(yc_channel_try_send(channel, &value), YC_TASK_OK);
}

static int result_of(yc_task task) {
    int result = -1;
    expect(yc_task_join(task, &result), YC_TASK_OK);
    return result;
}

YC_COROUTINE static int slowly(int value) {
    yc_yield();
    return value;
}

YC_COROUTINE static int evaluates_once(void) {
    int value = 0, count = 0;
    expect(yc_await(yc_channel_receive((count++, left), &value)), YC_TASK_OK);
    expect(yc_await(yc_channel_send(right, &(int){slowly(value + count)})), YC_TASK_OK);
    expect(yc_await(opaque(0) ? YC_TASK_BUSY : yc_task_yield()), YC_TASK_OK);
    return yc_await(yc_channel_receive(right, &value)) == YC_TASK_OK ? value : -1;
}

YC_COROUTINE static int receive_from(yc_channel *channel) {
    int value = 0;
    yc_await(yc_channel_receive(channel, &value));
    return value;
}

YC_COROUTINE static int receive_the_old_way(yc_channel *channel) {
    int value = 0;
    yc_task_status status;
    yc_task_await(status, yc_channel_receive(channel, &value));
    return value;
}

YC_COROUTINE static int selects(void) {
    int first = 0, second = 0;
    yc_task_status status = YC_TASK_BUSY;
    const int winner = yc_race(status = yc_await(yc_channel_receive(left, &first)),
                               second = receive_from(right), yc_await(yc_task_sleep(hour)));
    expect(status, winner == 0 ? YC_TASK_OK : YC_TASK_BUSY);
    return winner * 100 + first + second;
}

YC_COROUTINE static int selects_the_old_way(void) {
    int value = 0;
    return yc_race(value = receive_the_old_way(left), value = receive_the_old_way(right)) * 100 +
           value;
}

YC_COROUTINE YC_STACKFUL static int on_a_shared_stack(void) {
    int value = 0;
    return yc_race(yc_await(yc_channel_receive(left, &value)), value = receive_from(right)) * 100 +
           value;
}

/* The compiler must not warn that these may be unset. */
YC_COROUTINE static int assigns_unset_locals(void) {
    yc_task_status statuses[2];
    int value;
    yc_all(statuses[0] = yc_await(yc_task_yield()), statuses[1] = yc_await(yc_task_yield()));
    if (yc_race(value = slowly(3), yc_await(yc_task_sleep(hour))) == 1)
        return -1;
    return value + statuses[0] + statuses[1];
}

YC_COROUTINE static int times_out(void) {
    return yc_race(receive_from(left), yc_await(yc_task_sleep(1000)));
}

YC_COROUTINE static void ready(void) {
    yc_wait_until((polls++, is_ready));
}

YC_COROUTINE static int polls_one_arm(void) {
    return yc_race(receive_from(left), yc_all(ready(), yc_await(yc_task_yield())));
}

YC_RECEIVER(int) static void input(void) {
    int value;
    yc_receive(&value);
}

YC_GENERATOR(int) static void values(int count) {
    while (count-- > 0)
        yc_yield(count);
}

/* The driver hears only of the input, and the scheduler must still give the other arm its turns. */
YC_RECEIVER(int) YC_GENERATOR(int) static int goes_on_without_input(void) {
    return yc_race(slowly(0), input()) + yc_race(input(), values(3), receive_the_old_way(left)) * 10 +
           yc_race(input(), ready()) * 100;
}

/* Both channels get a value before the task runs again, and the loser's stays where it is. */
static void check_select(yc_handle first, yc_handle second) {
    const yc_task waits = yc_task_spawn_handle(first), also = yc_task_spawn_handle(second);
    settle();
    expect(state_of(waits), YC_TASK_STATE_RECEIVING);
    send(right, 2);
    send(left, 1);
    expect(result_of(waits), 1);
    expect(result_of(also), 102);
}

int main(void) {
    yc_task task;
    left = yc_channel_create(sizeof(int), 1);
    right = yc_channel_create(sizeof(int), 1);

    task = yc_task_spawn_handle(yc_new(evaluates_once));
    settle();
    send(left, 5);
    expect(result_of(task), 6);

    check_select(yc_new(selects), yc_new(selects));
    check_select(yc_new(selects_the_old_way), yc_new(selects));
    check_select(yc_new(on_a_shared_stack), yc_new(on_a_shared_stack));
    expect(result_of(yc_task_spawn_handle(yc_new(times_out))), 1);
    expect(result_of(yc_task_spawn_handle(yc_new(assigns_unset_locals))), 3);

    task = yc_task_spawn_handle(yc_new(polls_one_arm));
    settle();
    expect(polls > 3, 1);
    is_ready = 1;
    expect(result_of(task), 1);
    expect(result_of(yc_task_spawn_handle(yc_new(goes_on_without_input))), 110);

    task = yc_task_spawn_handle(yc_new(selects));
    settle();
    expect(yc_channel_destroy(left), YC_TASK_BUSY);
    yc_task_cancel(task);
    expect(yc_task_join(task, NULL), YC_TASK_CANCELLED);
    expect(yc_channel_destroy(left), YC_TASK_OK);
    expect(yc_channel_destroy(right), YC_TASK_OK);
    return finish();
}
