/* What program.c needs on qemu's mps2-an385, where there is no C library: puts, an arena, and a
 * board for the scheduler. Its clock is a free counter, and it idles by returning at once. */
#include <yieldc/allocator.h>
#include <yieldc/board.h>

#define WORD_AT(address) (*(volatile uint32_t *)(address))

int main(void);

int puts(const char *line) {
    do
        WORD_AT(0x40004000) = *line ? (uint32_t)*line : '\n'; /* the UART's data */
    while (*line++);
    return 0;
}

static uint32_t read_timer(void) {
    return ~WORD_AT(0x40000004);
}

static void stay_awake(uint32_t ticks) {
    (void)ticks;
}

static unsigned mask_nothing(void) {
    return 0;
}

static void restore_nothing(unsigned previous) {
    (void)previous;
}

/* qemu loads the data where it belongs, and clears the rest. */
void start(void) {
    static yc_task_slot tasks[4];
    static const yc_board board = {.read_clock = read_timer,
                                   .clock_mask = UINT32_MAX,
                                   .tick_nanoseconds = 40,
                                   .idle = stay_awake,
                                   .mask_interrupts = mask_nothing,
                                   .restore_interrupts = restore_nothing,
                                   .tasks = tasks,
                                   .task_count = 4};
    static yc_arena arena;
    static unsigned char frames[2048];
    WORD_AT(0x40004010) = 16;         /* the UART's divisor */
    WORD_AT(0x40004008) = 1;          /* it may send */
    WORD_AT(0x40000008) = UINT32_MAX; /* the timer counts down from here */
    WORD_AT(0x40000000) = 1;          /* and runs */
    yc_set_allocator(yc_arena_init(&arena, frames, sizeof frames));
    yc_scheduler_init(&board);
    main();
    WORD_AT(0xE000ED0C) = 0x05FA0004; /* a reset, which ends qemu */
    for (;;) {
    }
}
