// A task may resume an awaiting frame by hand, or hand it to another, and no wait is lost.
// flags: -std=gnu11
#include "check.h"
#include "one_channel.h"

#include <yieldc/sync.h>

#define SPAWN(...) yc_task_spawn_handle(yc_new(__VA_ARGS__))

static int flag;

YC_COROUTINE static int receive(void) {
    int value = 0;
    const yc_task_status status = yc_await(yc_channel_receive(channel, &value));
    return status == YC_TASK_OK ? value : status;
}

YC_COROUTINE static int join(yc_task task) {
    int value = 0;
    const yc_task_status status = yc_await(yc_task_join(task, &value));
    return status == YC_TASK_OK ? value : status;
}

YC_COROUTINE static int drive_beside_conditions(void) {
    const yc_handle child = yc_new(receive);
    yc_defer(yc_handle_destroy(child););
    yc_handle_resume(child);
    yc_wait_until(flag == 1);
    yc_wait_until(yc_handle_resume(child) == YC_DONE || flag == 2);
    return flag;
}

static void a_condition_is_polled_beside_a_pending_wait(void) {
    const yc_task task = SPAWN(drive_beside_conditions);
    while (flag < 2) {
        yc_task_yield();
        yc_task_yield();
        flag++;
    }
    expect(result_of(task), 2);
}

static yc_task heir;

YC_COROUTINE static int begin_and_hand_on(yc_handle child) {
    expect(yc_handle_resume(child), YC_WAITING);
    heir = yc_task_spawn_handle(child);
    return 0;
}

static void a_wait_outlives_the_task_that_began_it(void) {
    result_of(SPAWN(begin_and_hand_on, yc_new(join, SPAWN(receive))));
    expect(yc_task_join(heir, NULL), YC_TASK_DEADLOCK); // so it is not polled
    send(3);
    expect(result_of(heir), 3);
}

static uint64_t time_from_a_frame(int value) {
    const yc_handle child = yc_new(receive);
    if (value)
        send(value);
    expect(yc_handle_resume(child), value ? YC_DONE : YC_WAITING);
    yc_handle_destroy(child);
    return 1;
}

YC_COROUTINE static int await_in_arguments(void) {
    expect(yc_await(yc_task_sleep(time_from_a_frame(0))), YC_TASK_OK);
    return yc_await(yc_task_sleep(time_from_a_frame(1)));
}

int main(void) {
    channel = yc_channel_create(sizeof(int), 1);
    a_condition_is_polled_beside_a_pending_wait();
    a_wait_outlives_the_task_that_began_it();
    expect(result_of(SPAWN(await_in_arguments)), YC_TASK_OK);
    expect(yc_channel_destroy(channel), YC_TASK_OK);
    return finish();
}
