/* Runs a program on a simulated chip: gives it an arena and a standard output, and then stops the
 * simulator. The program's own main is compiled as run_program. */
#include <stdio.h>
#include <yieldc/allocator.h>

int run_program(void);

#ifdef __AVR__
#include "avr.h"
#else

/* ucsim takes commands at the address that its option -I names. */
#ifdef __SDCC_mcs51
#define SIMULATOR (*(volatile __xdata char *)0xffff)
#else
#define SIMULATOR (*(volatile char *)0x57ff)
#endif

int putchar(int byte) {
    SIMULATOR = 'p';
    SIMULATOR = (char)byte;
    return byte;
}

static void open_output(void) {}

static void stop(void) {
    SIMULATOR = 's';
}

#endif

int main(void) {
    static yc_arena arena;
    static unsigned char frames[3000];
    yc_set_allocator(yc_arena_init(&arena, frames, sizeof frames));
    open_output();
    printf("status %d\n", run_program());
    stop();
    return 0;
}
