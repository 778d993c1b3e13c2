/* What the scheduler needs where there is no operating system. It allocates nothing there. */
#ifndef YIELDC_BOARD_H
#define YIELDC_BOARD_H

#include "scheduler.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Room for one task, beside its frame. It starts as zeros. */
typedef struct yc_task_slot {
    void *pointers[5];
    uint16_t numbers[6];
} yc_task_slot;

/* Room for a wait that has none in a frame. It starts as zeros. */
typedef struct yc_wait_slot {
    yc_wait wait;
    size_t arm_path;
    yc_bool is_seen, has_suspended;
} yc_wait_slot;

typedef struct yc_board {
    /* A count that rises once in each tick, and goes from `clock_mask` back to 0. That is one less
     * than a power of two, and at least 3. No turn may last half a lap. */
    uint32_t (*read_clock)(void);
    uint32_t clock_mask;
    uint32_t tick_nanoseconds; /* rounded down */

    /* Sleeps until an interrupt is pending, for at most so many ticks. It may return early, or at
     * once. Interrupts are masked meanwhile, so that none is missed just before the sleep. */
    void (*idle)(uint32_t ticks);
    /* The second is given what the first gave. Interrupts that ring bells call them too. */
    unsigned (*mask_interrupts)(void);
    void (*restore_interrupts)(unsigned previous);

    /* One for main, and one for each task that has not been joined or forgotten. At most 65,534. */
    yc_task_slot *tasks;
    size_t task_count;
    /* yc_await needs none of these. A pending yc_task_await takes one, and so does a group and each
     * of its members. */
    yc_wait_slot *waits;
    size_t wait_count;
} yc_board;

/* Call it once, before any other call of the scheduler. `board` must last. It exists only on bare
 * metal. */
yc_task_status yc_scheduler_init(const yc_board *board);

#ifdef __cplusplus
}
#endif

#endif
