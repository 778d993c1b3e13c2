/* The scheduler for bare metal on a simulated board, whose 8-bit clock moves only while it idles.
 * Prints each expectation that fails. */
#include <stdio.h>
#include <yieldc.h>
#include <yieldc/board.h>
#include <yieldc/sync.h>
#include <yieldc/waker.h>

#define EXPECT(condition) ((condition) ? 0 : printf("line %d: %s\n", __LINE__, #condition))

enum { TICK = 1000000 };

static uint32_t ticks = 250, idles;
static unsigned is_masked;
static yc_bell bell;
static int calls_until_interrupt = -1;

/* Counts down each time that interrupts are let in, and each idle step. */
static void let_interrupt_in(void) {
    if (calls_until_interrupt-- == 0)
        yc_bell_ring(&bell);
}

static uint32_t read_clock(void) {
    return ticks & 0xFF;
}

static void idle(uint32_t longest) {
    EXPECT(is_masked && longest > 0 && longest < 0x80 && !bell.is_rung);
    ticks += longest;
    idles++;
}

static unsigned mask(void) {
    if (!is_masked)
        let_interrupt_in();
    const unsigned previous = is_masked;
    is_masked = 1;
    return previous;
}

static void restore(unsigned previous) {
    is_masked = previous;
    if (!is_masked)
        let_interrupt_in();
}

static char order[8];
static int finished;

YC_COROUTINE static void nap(uint64_t count, char name) {
    const uint32_t start = ticks;
    EXPECT(yc_await(yc_task_sleep(count * TICK)) == YC_TASK_OK);
    EXPECT(ticks - start > count && ticks - start <= count + 2);
    order[finished++] = name;
}

static void timers_outlast_the_clocks_laps(void) {
    static yc_frame(nap) frames[4];
    const unsigned counts[] = {9000, 3, 700, 1};
    yc_task tasks[4];
    for (int i = 0; i < 4; i++) {
        yc_init(nap, &frames[i], counts[i], (char)('a' + i));
        tasks[i] = yc_task_spawn_handle(yc_handle_of(nap, &frames[i]));
    }
    EXPECT(tasks[3] == 0); /* no slot is left */
    EXPECT(yc_scheduler_run() == YC_TASK_OK);
    EXPECT(order[0] == 'b' && order[1] == 'c' && order[2] == 'a' && idles < 80);
    for (int i = 0; i < 3; i++)
        EXPECT(yc_task_join(tasks[i], NULL) == YC_TASK_OK);
    EXPECT(yc_task_sleep(YC_FOREVER) == YC_TASK_DEADLOCK);
}

YC_COROUTINE static int listen(void) {
    return yc_race(yc_await(yc_bell_wait(&bell)), yc_await(yc_task_sleep(5000ULL * TICK)));
}

static void no_ring_is_lost_wherever_it_comes(void) {
    yc_task earlier = 0;
    for (int moment = 0; moment < 12; moment++) {
        static yc_frame(listen) frame;
        int winner = -1;
        yc_init(listen, &frame);
        const yc_task task = yc_task_spawn_handle(yc_handle_of(listen, &frame));
        EXPECT(yc_task_find(earlier, NULL) == YC_TASK_UNKNOWN);
        calls_until_interrupt = moment;
        EXPECT(yc_task_join(task, &winner) == YC_TASK_OK && winner == 0);
        earlier = task;
    }
}

static int total;

YC_COROUTINE static void add_up(yc_channel *channel) {
    for (int value = 0;; total += value) {
        yc_task_status status;
        yc_task_await(status, yc_channel_receive(channel, &value));
        if (status != YC_TASK_OK)
            return;
    }
}

YC_COROUTINE static void wait_for_total(yc_channel *channel) {
    yc_wait_until(total == 15);
    yc_channel_close(channel);
}

static void groups_and_repeated_calls_use_the_spare_waits(void) {
    static YC_CHANNEL_STORAGE(int, 2) storage;
    static yc_frame(add_up) adder;
    static yc_frame(wait_for_total) closer;
    yc_channel *channel = yc_channel_create_in(&storage, sizeof storage, sizeof(int), 2);
    yc_group group = YC_GROUP_INIT;
    total = 0;
    yc_init(add_up, &adder, channel);
    yc_init(wait_for_total, &closer, channel);
    yc_group_add(&group, yc_task_spawn_handle(yc_handle_of(add_up, &adder)));
    yc_group_add(&group, yc_task_spawn_handle(yc_handle_of(wait_for_total, &closer)));
    for (int value = 1; value <= 5; value++)
        EXPECT(yc_channel_send(channel, &value) == YC_TASK_OK);
    EXPECT(yc_group_join(&group) == YC_TASK_OK && total == 15);
    EXPECT(yc_channel_create(1, 1) == NULL);
}

int main(void) {
    static yc_task_slot tasks[4];
    static yc_wait_slot waits[4];
    static const yc_board board = {read_clock, 0xFF, TICK, idle, mask, restore, tasks, 4, waits, 4};
    EXPECT(yc_task_sleep(1) == YC_TASK_NO_MEMORY);
    EXPECT(yc_scheduler_init(&board) == YC_TASK_OK);
    EXPECT(yc_scheduler_init(&board) == YC_TASK_BUSY);
    timers_outlast_the_clocks_laps();
    no_ring_is_lost_wherever_it_comes();
    for (int i = 0; i < 3; i++)
        groups_and_repeated_calls_use_the_spare_waits();
    puts("done");
}
