/* An arena, and a board that has no interrupts and idles by returning at once. */
#ifndef BUSY_BOARD_H
#define BUSY_BOARD_H

#include <yieldc/allocator.h>
#include <yieldc/board.h>

static void stay_awake(uint32_t ticks) {
    (void)ticks;
}

static unsigned mask_nothing(void) {
    return 0;
}

static void restore_nothing(unsigned previous) {
    (void)previous;
}

static void start_runtime(uint32_t (*read_clock)(void), uint32_t clock_mask,
                          uint32_t tick_nanoseconds) {
    static yc_task_slot tasks[4];
    static yc_board board = {.idle = stay_awake,
                             .mask_interrupts = mask_nothing,
                             .restore_interrupts = restore_nothing,
                             .tasks = tasks,
                             .task_count = 4};
    static yc_arena arena;
    static unsigned char frames[2048];
    board.read_clock = read_clock;
    board.clock_mask = clock_mask;
    board.tick_nanoseconds = tick_nanoseconds;
    yc_set_allocator(yc_arena_init(&arena, frames, sizeof frames));
    yc_scheduler_init(&board);
}

#endif
