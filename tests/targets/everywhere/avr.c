/* What program.c needs on simavr: a standard output, an arena, and a board for the scheduler. */
#include "../chip/avr.h"
#include "busy_board.h"

static uint32_t read_timer(void) {
    return TCNT1;
}

__attribute__((constructor)) static void before_main(void) {
    TCCR1B = _BV(CS12); /* a tick in every 256 cycles, at 16 MHz */
    open_output();
    start_runtime(read_timer, UINT16_MAX, 16000);
}

__attribute__((destructor)) static void after_main(void) {
    stop();
}
