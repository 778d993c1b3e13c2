#include "waiters.h"

#include <yieldc.h>

#define TIMEOUT 60000000000

YC_COROUTINE static void client(struct rally *rally) {
    for (int value = 1; rally->trips-- > 0; rally->total += value) {
        yc_channel_try_send(rally->requests, &value);
        yc_await(yc_channel_receive(rally->replies, &value));
    }
    yc_channel_close(rally->requests);
}

YC_COROUTINE static void timed_client(struct rally *rally) {
    for (int value = 1; rally->trips-- > 0; rally->total += value) {
        yc_channel_try_send(rally->requests, &value);
        yc_race(yc_await(yc_channel_receive(rally->replies, &value)),
                yc_await(yc_task_sleep(TIMEOUT)));
    }
    yc_channel_close(rally->requests);
}

YC_COROUTINE static void server(struct rally *rally) {
    for (int value; yc_await(yc_channel_receive(rally->requests, &value)) == YC_TASK_OK;)
        yc_channel_try_send(rally->replies, &value);
}

YC_COROUTINE static void timed_server(struct rally *rally) {
    for (int value;;) {
        yc_task_status status = YC_TASK_TIMED_OUT;
        yc_race(status = yc_await(yc_channel_receive(rally->requests, &value)),
                yc_await(yc_task_sleep(TIMEOUT)));
        if (status != YC_TASK_OK)
            return;
        yc_channel_try_send(rally->replies, &value);
    }
}

YC_COROUTINE static void idler(yc_channel *channel) {
    yc_race(yc_await(yc_channel_receive(channel, NULL)), yc_await(yc_task_sleep(TIMEOUT)));
}

yc_handle new_client(struct rally *rally) {
    return yc_new(client, rally);
}

yc_handle new_timed_client(struct rally *rally) {
    return yc_new(timed_client, rally);
}

yc_handle new_server(struct rally *rally) {
    return yc_new(server, rally);
}

yc_handle new_timed_server(struct rally *rally) {
    return yc_new(timed_server, rally);
}

yc_handle new_idler(yc_channel *channel) {
    return yc_new(idler, channel);
}
