// Things may change after a waiter has been woken, and before it goes on.
// flags: -std=gnu11
#include "check.h"

#include <yieldc/sync.h>

#define SPAWN(...) yc_task_spawn_handle(yc_new(__VA_ARGS__))

static int result_of(yc_task task) {
    int result = -1;
    expect(yc_task_join(task, &result), YC_TASK_OK);
    return result;
}

YC_COROUTINE static int add_up(yc_channel *channel, yc_event *quit) {
    int total = 0, value = 0;
    yc_task_status status = YC_TASK_OK;
    while (yc_race(yc_await(yc_event_wait(quit)),
                   status = yc_await(yc_channel_receive(channel, &value))) == 1 &&
           status == YC_TASK_OK)
        total += value;
    return total;
}

static void a_closed_channel_hands_on_a_value_that_was_promised(int first_quits) {
    yc_channel *channel = yc_channel_create(sizeof(int), 1);
    yc_event quit = YC_EVENT_INIT, never = YC_EVENT_INIT;
    const yc_task first = SPAWN(add_up, channel, &quit), second = SPAWN(add_up, channel, &never);
    const int value = 7;
    yc_task_yield();
    yc_channel_send(channel, &value);
    yc_channel_close(channel);
    if (first_quits)
        yc_event_set(&quit);
    expect(yc_channel_try_receive(channel, NULL), YC_TASK_NOT_READY);
    expect(result_of(first), first_quits ? 0 : value);
    expect(result_of(second), first_quits ? value : 0);
    expect(yc_channel_try_receive(channel, NULL), YC_TASK_CLOSED);
    expect(yc_channel_destroy(channel), YC_TASK_OK);
}

YC_COROUTINE static void take_turns(int turns, const char *name) {
    while (turns-- > 0)
        yc_yield();
    mark(name);
}

YC_COROUTINE static void add_member(yc_group *group) {
    yc_group_add(group, SPAWN(take_turns, 3, "second"));
}

static void a_join_waits_for_a_member_that_came_after_the_last_had_ended(void) {
    yc_group group = YC_GROUP_INIT;
    yc_group_add(&group, SPAWN(take_turns, 0, "first"));
    yc_task_detach(SPAWN(add_member, &group));
    expect(yc_group_join(&group), YC_TASK_OK);
    expect_text(take_trace(), "first second");
}

int main(void) {
    a_closed_channel_hands_on_a_value_that_was_promised(0);
    a_closed_channel_hands_on_a_value_that_was_promised(1);
    a_join_waits_for_a_member_that_came_after_the_last_had_ended();
    return finish();
}
