/* A channel of ints that a test feeds by hand, and the results of the tasks that read it. */
#ifndef ONE_CHANNEL_H
#define ONE_CHANNEL_H

#include "check.h"

#include <yieldc/scheduler.h>

static yc_channel *channel;

static int result_of(yc_task task) {
    int result = -1;
    expect(yc_task_join(task, &result), YC_TASK_OK);
    return result;
}

static void send(int value) {
    expect(yc_channel_try_send(channel, &value), YC_TASK_OK);
}

#endif
