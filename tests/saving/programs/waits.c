/* A task that sleeps in a race is saved, and sleeps the rest in its copy. One that waits for a
 * channel is refused. */
#include <stdio.h>
#include <yieldc/archive.h>
#include <yieldc/scheduler.h>

static yc_channel *channel;

YC_COROUTINE static void forever(void) {
    yc_await(yc_task_sleep(YC_FOREVER));
}

YC_COROUTINE static int sleeper(void) {
    const int winner = yc_race(forever(), yc_await(yc_task_sleep(100000000)));
    printf("arm %d wins\n", winner);
    yc_await(yc_channel_receive(channel, NULL));
    return winner;
}

int main(void) {
    static unsigned char bytes[200];
    yc_frame(sleeper) frame, copy;
    yc_archive archive;
    channel = yc_channel_create(1, 1);
    yc_init(sleeper, &frame);
    const yc_task first = yc_task_spawn_handle(yc_handle_of(sleeper, &frame));
    yc_scheduler_step(NULL);
    yc_archive_init(&archive, bytes, sizeof bytes);
    yc_bool works = yc_save(sleeper, &frame, &archive);
    yc_task_cancel(first);
    yc_archive_init(&archive, bytes, yc_archive_size(&archive));
    works = works && yc_load(sleeper, &copy, &archive);
    if (works) {
        yc_task_spawn_handle(yc_handle_of(sleeper, &copy));
        yc_task_sleep(300000000);
        works = !yc_save(sleeper, &copy, &archive);
    }
    puts(yc_archive_error(&archive));
    yc_scheduler_clear();
    return !works;
}
