/* Threads hand numbers to tasks through bells, with no other lock. A lost ring hangs it. */
#include <pthread.h>
#include <stdio.h>
#include <yieldc/waker.h>

enum { PAIRS = 3, ROUNDS = 300 };

static struct pair {
    yc_bell asked, answered;
    int number;
} pairs[PAIRS];

static void *answer(void *pointer) {
    struct pair *pair = pointer;
    for (int i = 0; i < ROUNDS; i++) {
        yc_bell_wait(&pair->asked);
        pair->number++;
        yc_bell_ring(&pair->answered);
    }
    return NULL;
}

static void *wait_for_answer(void *pointer) {
    struct pair *pair = pointer;
    yc_bell_wait(&pair->answered);
    return NULL;
}

/* Every other ring races the cancelling of its waiter. */
static void *ask(void *pointer) {
    struct pair *pair = pointer;
    for (int i = 0; i < ROUNDS; i++) {
        const yc_task waiter = yc_task_spawn(wait_for_answer, pair);
        yc_task_yield();
        pair->number++;
        yc_bell_ring(&pair->asked);
        if (i % 2 == 0)
            yc_task_cancel(waiter);
        if (yc_task_join(waiter, NULL) == YC_TASK_CANCELLED)
            wait_for_answer(pair);
    }
    return NULL;
}

int main(void) {
    pthread_t threads[PAIRS];
    for (int i = 0; i < PAIRS; i++) {
        pthread_create(&threads[i], NULL, answer, &pairs[i]);
        yc_task_spawn(ask, &pairs[i]);
    }
    const yc_task_status status = yc_scheduler_run();
    for (int i = 0; i < PAIRS; i++) {
        printf("%d ", pairs[i].number);
        pthread_join(threads[i], NULL);
    }
    puts(yc_task_status_name(status));
}
