// A task whose arms wait in different ways gets a turn whenever one of them can go on, and no other.
// flags: -std=gnu11
// engine: on_shared_stack any
// may-warn: on_shared_stack
#include "check.h"
#include "one_channel.h"

#include <string.h>
#include <yieldc/sync.h>

#define HOUR 3600000000000ULL

static int flag;

static uint64_t step(void) {
    uint64_t idle = 0;
    yc_scheduler_step(&idle);
    return idle;
}

/* How long the scheduler would idle once nothing more happens. */
static uint64_t settle(void) {
    step();
    step();
    step();
    return step();
}

YC_COROUTINE static int receive_the_old_way(void) {
    int value = 0;
    yc_task_status status;
    yc_task_await(status, yc_channel_receive(channel, &value));
    return status == YC_TASK_OK ? value : status;
}

YC_COROUTINE static void sleep_the_old_way(uint64_t time) {
    yc_task_status status;
    yc_task_await(status, yc_task_sleep(time));
    expect(status, YC_TASK_OK);
}

YC_COROUTINE static int sum_with_timeouts(void) {
    int sum = 0, value = 0;
    for (uint64_t time = 3 * HOUR; time > 0; time -= HOUR) {
        if (yc_race(value = receive_the_old_way(), sleep_the_old_way(time)) == 0)
            sum += value;
    }
    return sum + yc_race(receive_the_old_way(), sleep_the_old_way(1));
}

static void each_arm_may_repeat_its_call(void) {
    const yc_task task = yc_task_spawn_handle(yc_new(sum_with_timeouts));
    for (int hours = 2; hours >= 0; hours--) {
        expect((int)(settle() / HOUR), hours);
        send(10);
    }
    expect(result_of(task), 31);
    send(4);
    expect(yc_channel_try_receive(channel, NULL), YC_TASK_OK);
}

YC_COROUTINE static void wait_for_flag(int wanted) {
    yc_wait_until(flag == wanted);
}

YC_COROUTINE static int mix_with_conditions(void) {
    const int first = yc_race(yc_await(yc_task_sleep(HOUR)), wait_for_flag(1));
    yc_all(wait_for_flag(1), yc_await(yc_channel_receive(channel, NULL)));
    yc_race(yc_await(yc_task_sleep(HOUR)), yc_await(yc_channel_receive(channel, NULL)));
    wait_for_flag(2);
    return first;
}

static void only_a_condition_makes_a_task_poll(void) {
    const yc_task task = yc_task_spawn_handle(yc_new(mix_with_conditions));
    expect(settle() == 1000000, 1);
    flag = 1;
    expect(settle() == YC_FOREVER, 1);
    send(0);
    expect(settle() > HOUR / 2, 1);
    send(0);
    expect(settle() == 1000000, 1);
    flag = 2;
    expect(result_of(task), 1);
}

YC_RECEIVER(int) static int take_input(void) {
    int value = 0;
    yc_receive(&value);
    return value;
}

YC_COROUTINE static void count_down(int turns) {
    while (turns-- > 0)
        yc_yield();
    mark("counted");
}

YC_RECEIVER(int) static int mix_with_input(void) {
    int value = 0;
    yc_all(count_down(3), value = take_input(), yc_await(yc_channel_receive(channel, NULL)));
    return value;
}

static void input_holds_up_no_other_arm(void) {
    const yc_handle handle = yc_new(mix_with_input);
    const yc_task task = yc_task_spawn_handle(handle);
    const int value = 6;
    expect(yc_scheduler_run(), YC_TASK_DEADLOCK);
    expect_text(take_trace(), "counted");
    yc_handle_send(handle, &value);
    yc_task_wake(task);
    expect(yc_scheduler_run(), YC_TASK_DEADLOCK);
    send(0);
    expect(result_of(task), 6);
}

YC_COROUTINE static int lose_what_was_given(yc_task child, yc_event *event) {
    int result = 0;
    const int winner = yc_race(yc_await(yc_event_wait(event)), yc_await(yc_task_park()),
                               yc_await(yc_task_join(child, &result)));
    expect(winner + result, 0);
    expect(yc_await(yc_task_park()), YC_TASK_OK);
    expect(yc_await(yc_task_join(child, &result)), YC_TASK_OK);
    return result;
}

static void a_loser_keeps_neither_a_wake_nor_a_task(void) {
    static yc_event event;
    const yc_task child = yc_task_spawn_handle(yc_new(receive_the_old_way));
    const yc_task task = yc_task_spawn_handle(yc_new(lose_what_was_given, child, &event));
    settle();
    send(8);
    yc_task_wake(task);
    yc_event_set(&event);
    expect(result_of(task), 8);
}

static yc_mutex mutex;
static int line_of_race;

YC_COROUTINE static int wait_three_ways(void) {
    yc_task_status statuses[3] = {YC_TASK_OK};
    line_of_race = __LINE__ + 1;
    yc_all(statuses[0] = yc_await(yc_mutex_lock(&mutex)),
           statuses[1] = yc_await(yc_channel_receive(channel, NULL)),
           statuses[2] = yc_await(yc_task_sleep(YC_FOREVER)));
    expect(statuses[0] + statuses[1] + statuses[2], 3 * YC_TASK_STOPPED);
    expect(yc_task_accept_stop(), 1);
    return yc_await(yc_task_sleep(1));
}

static void the_dump_and_a_stop_reach_every_arm(void) {
    char dump[2000] = "", wanted[1000];
    FILE *out = fmemopen(dump, sizeof dump, "w");
    const yc_task task = yc_task_spawn_handle(yc_new(wait_three_ways));
    yc_mutex_lock(&mutex);
    expect(yc_task_join(task, NULL), YC_TASK_DEADLOCK);
    yc_scheduler_dump(out);
    fclose(out);
    snprintf(wanted, sizeof wanted,
             "waiting for a mutex that task 1 holds at %s:%d, receiving at %s:%d, "
             "sleeping at %s:%d, ",
             __FILE__, line_of_race, __FILE__, line_of_race + 1, __FILE__, line_of_race + 2);
    expect_text(strstr(dump, wanted) ? wanted : dump, wanted);
    yc_task_stop(task);
    expect(result_of(task), YC_TASK_OK);
    yc_mutex_unlock(&mutex);
}

YC_SHARED_STACK YC_COROUTINE static int on_shared_stack(void) {
    int value = 0;
    yc_race(yc_await(yc_channel_receive(channel, &value)), yc_await(yc_task_sleep(HOUR)));
    return value;
}

static void *drive_from_a_fiber(void *result) {
    const yc_handle handle = yc_new(on_shared_stack);
    while (yc_handle_resume(handle) == YC_WAITING)
        yc_task_yield();
    yc_handle_result(handle, result);
    yc_handle_destroy(handle);
    return NULL;
}

static void waits_survive_a_shared_stack(void) {
    static int driven;
    const yc_task first = yc_task_spawn_handle(yc_new(on_shared_stack));
    const yc_task second = yc_task_spawn_handle(yc_new(on_shared_stack));
    const yc_task fiber = yc_task_spawn(drive_from_a_fiber, &driven);
    settle();
    for (int value = 1; value <= 3; value++)
        yc_channel_send(channel, &value);
    expect(result_of(first), 1);
    expect(result_of(second), 2);
    yc_task_join(fiber, NULL);
    expect(driven, 3);
}

YC_COROUTINE static int join_it(yc_task task) {
    int result = 0;
    yc_await(yc_task_join(task, &result));
    return result;
}

static void main_may_drive_a_frame_and_then_hand_it_over(void) {
    for (int hands_over = 0; hands_over < 2; hands_over++) {
        const yc_handle handle = yc_new(join_it, yc_task_spawn_handle(yc_new(receive_the_old_way)));
        int result = 0;
        expect(yc_handle_resume(handle), YC_WAITING);
        send(5);
        if (hands_over) {
            result = result_of(yc_task_spawn_handle(handle));
        } else {
            while (yc_handle_resume(handle) == YC_WAITING) {
            }
            yc_handle_result(handle, &result);
            yc_handle_destroy(handle);
        }
        expect(result, 5);
    }
}

int main(void) {
    channel = yc_channel_create(sizeof(int), 1);
    each_arm_may_repeat_its_call();
    only_a_condition_makes_a_task_poll();
    input_holds_up_no_other_arm();
    a_loser_keeps_neither_a_wake_nor_a_task();
    the_dump_and_a_stop_reach_every_arm();
    waits_survive_a_shared_stack();
    main_may_drive_a_frame_and_then_hand_it_over();
    expect(yc_channel_destroy(channel), YC_TASK_OK);
    return finish();
}
