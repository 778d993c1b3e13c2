// Tasks run random trees of races, channels, locks and groups, while main cancels and stops some.
// Every value that was sent arrives once and in order, no lock or permit is lost, and every cleanup
// runs once. Each tree is played again with the allocator failing at each of its steps.
// flags: -std=gnu11
// skip: stackful
#include "check.h"

#include <stdlib.h>
#include <yieldc/sync.h>

enum { SEEDS = 120, TASKS = 4, CHANNELS = 2, PERMITS = 2, MOST_VALUES = 4096 };

static struct line {
    yc_channel *channel;
    int values[MOST_VALUES];
    int sent, received;
} lines[CHANNELS];

static yc_mutex mutex;
static yc_semaphore semaphore;
static yc_event event;
static int mutex_holders, permit_holders, open_scopes, next_value;
static int allocations, failing_allocation, live_blocks;
static long values_seen, stops_seen, scopes_cancelled;

static void *allocate(void *context, size_t size, size_t align) {
    (void)context, (void)align;
    if (allocations++ == failing_allocation)
        return NULL;
    live_blocks++;
    return malloc(size);
}

static void release(void *context, void *block, size_t size) {
    (void)context;
    live_blocks--;
    fill_with_rubbish(block, size);
    free(block);
}

/* The choices of a node follow from its seed alone. */
static unsigned choice(unsigned seed, unsigned which) {
    seed = (seed ^ seed >> 15) * 2654435761U + which * 40503U;
    return (seed ^ seed >> 13) * 2246822519U >> 4;
}

static int is_ok(yc_task_status status) {
    stops_seen += status == YC_TASK_STOPPED;
    if (status != YC_TASK_STOPPED)
        expect(status, YC_TASK_OK);
    return status == YC_TASK_OK;
}

static void take(struct line *line, int value) {
    expect(line->received < line->sent, 1);
    expect(value, line->values[line->received++]);
    values_seen++;
}

YC_COROUTINE static void leaf(unsigned seed) {
    struct line *line = &lines[choice(seed, 1) % CHANNELS];
    yc_task_status status = YC_TASK_OK;
    int value = next_value++;
    switch (choice(seed, 2) % 10) {
    case 0:
    case 1:
    case 2:
        if (is_ok(yc_await(yc_channel_send(line->channel, &value))))
            line->values[line->sent++] = value;
        break;
    case 3:
        if (is_ok(yc_await(yc_channel_receive(line->channel, &value))))
            take(line, value);
        break;
    case 4:
        yc_task_await(status, yc_channel_receive(line->channel, &value));
        if (is_ok(status))
            take(line, value);
        break;
    case 5:
        if (yc_race(status = yc_await(yc_channel_receive(line->channel, &value)),
                    yc_await(yc_task_yield())) == 0 &&
            is_ok(status))
            take(line, value);
        break;
    case 6:
        is_ok(yc_await(yc_event_wait(&event)));
        break;
    case 7:
        yc_event_set(&event);
        yc_event_reset(&event);
        break;
    case 8:
        yc_task_accept_stop();
        yc_yield();
        break;
    default:
        yc_wait_until(next_value > value + 2);
    }
}

YC_COROUTINE static void tree(unsigned seed, int depth) {
    const unsigned left = choice(seed, 3), right = choice(seed, 4);
    int has_ended = 0;
    open_scopes++;
    yc_defer(open_scopes--; scopes_cancelled += !has_ended;);
    switch (depth-- > 0 ? choice(seed, 5) % 8 : 8) {
    case 0:
    case 1:
        yc_race(tree(left, depth), tree(right, depth), leaf(seed));
        break;
    case 2:
    case 3:
        yc_all(tree(left, depth), tree(right, depth));
        break;
    case 4:
        tree(left, depth);
        tree(right, depth);
        break;
    case 5:
        if (is_ok(yc_await(yc_mutex_lock(&mutex)))) {
            yc_defer(mutex_holders--; expect(yc_mutex_unlock(&mutex), YC_TASK_OK););
            expect(++mutex_holders, 1);
            tree(left, depth);
        }
        break;
    case 6:
        if (is_ok(yc_await(yc_semaphore_acquire(&semaphore)))) {
            yc_defer(permit_holders--; yc_semaphore_release(&semaphore););
            expect(++permit_holders <= PERMITS, 1);
            tree(left, depth);
        }
        break;
    case 7: {
        yc_group group = YC_GROUP_INIT;
        yc_defer(expect(yc_group_cancel(&group), YC_TASK_OK););
        yc_group_add(&group, yc_task_spawn_handle(yc_new(tree, left, depth)));
        yc_group_add(&group, yc_task_spawn_handle(yc_new(tree, right, depth)));
        yc_race(yc_await(yc_group_join(&group)), leaf(seed));
        break;
    }
    default:
        leaf(seed);
    }
    has_ended = 1;
}

static void meddle(unsigned seed, const yc_task *tasks) {
    struct line *line = &lines[choice(seed, 1) % CHANNELS];
    const yc_task task = tasks[choice(seed, 2) % TASKS];
    const unsigned deed = choice(seed, 3) % 16;
    int value = next_value++;
    if (deed == 0)
        yc_task_cancel(task);
    else if (deed == 1)
        yc_task_stop(task);
    else if (deed < 6 && yc_channel_try_send(line->channel, &value) == YC_TASK_OK)
        line->values[line->sent++] = value;
    else if (deed < 10 && yc_channel_try_receive(line->channel, &value) == YC_TASK_OK)
        take(line, value);
    else
        yc_scheduler_step(NULL);
}

static void play(unsigned seed) {
    yc_task tasks[TASKS];
    allocations = 0;
    semaphore.permits = PERMITS;
    for (int i = 0; i < CHANNELS; i++) {
        lines[i].channel = yc_channel_create(sizeof(int), (size_t)i + 1);
        lines[i].sent = lines[i].received = 0;
    }
    for (unsigned i = 0; i < TASKS; i++)
        tasks[i] = yc_task_spawn_handle(yc_new(tree, choice(seed, i), 4));
    for (unsigned i = 0; i < 60; i++)
        meddle(choice(seed, TASKS + i), tasks);
    expect(yc_scheduler_clear(), YC_TASK_OK);

    for (int i = 0, value; i < CHANNELS; i++) {
        while (yc_channel_try_receive(lines[i].channel, &value) == YC_TASK_OK)
            take(&lines[i], value);
        expect(lines[i].received, lines[i].sent);
        expect(yc_channel_destroy(lines[i].channel), YC_TASK_OK);
    }
    expect(open_scopes, 0);
    expect(live_blocks, 0);
    expect((int)semaphore.permits, PERMITS);
    expect(yc_mutex_try_lock(&mutex), YC_TASK_OK);
    yc_mutex_unlock(&mutex);
}

int main(void) {
    static const yc_allocator allocator = {allocate, release, NULL};
    yc_set_allocator(&allocator);
    for (unsigned seed = 1; seed <= SEEDS; seed++) {
        failing_allocation = -1;
        play(seed);
        for (int steps = allocations; ++failing_allocation < steps;)
            play(seed);
    }
    expect(values_seen > 10000 && stops_seen > 1000 && scopes_cancelled > 10000, 1);
    return finish();
}
