/* A million fibers on one stack, all alive at once. Prints 1500003.
 * Fibers need no tool: cc million.c -lyieldc */
#include <yieldc/scheduler.h>

#include <stdint.h>
#include <stdio.h>

enum { TASK_COUNT = 1000000 };

static void *sum_up_to(void *last) {
    intptr_t sum = 0;
    for (intptr_t i = 1; i <= (intptr_t)last; i++) {
        sum += i;
        yc_task_yield();
    }
    return (void *)sum;
}

static void *give_way_twice(void *unused) {
    (void)unused;
    yc_task_yield();
    yc_task_yield();
    return NULL;
}

static int fail(yc_task_status status) {
    fprintf(stderr, "million: %s\n", yc_task_status_name(status));
    return 1;
}

int main(void) {
    static yc_task tasks[TASK_COUNT];
    for (int i = 0; i < TASK_COUNT; i++) {
        tasks[i] = yc_task_spawn(i % 2 == 0 ? sum_up_to : give_way_twice, (void *)2);
        if (!tasks[i])
            return fail(YC_TASK_NO_MEMORY);
    }

    /* Main gives way like any task. */
    intptr_t total = (intptr_t)sum_up_to((void *)2);
    for (int i = 0; i < TASK_COUNT; i++) {
        void *result = NULL;
        const yc_task_status status = yc_task_join(tasks[i], &result);
        if (status != YC_TASK_OK)
            return fail(status);
        total += (intptr_t)result;
    }
    printf("%ld\n", (long)total);
    return 0;
}
