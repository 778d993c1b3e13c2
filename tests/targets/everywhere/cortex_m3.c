/* What program.c needs on qemu's mps2-an385, where there is no C library: puts, an arena, and a
 * board for the scheduler. */
#include "busy_board.h"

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

/* qemu loads the data where it belongs, and clears the rest. */
void start(void) {
    WORD_AT(0x40004010) = 16;         /* the UART's divisor */
    WORD_AT(0x40004008) = 1;          /* it may send */
    WORD_AT(0x40000008) = UINT32_MAX; /* the timer counts down from here */
    WORD_AT(0x40000000) = 1;          /* and runs */
    start_runtime(read_timer, UINT32_MAX, 40);
    main();
    WORD_AT(0xE000ED0C) = 0x05FA0004; /* a reset, which ends qemu */
    for (;;) {
    }
}
