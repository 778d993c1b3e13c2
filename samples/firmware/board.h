/* The little that the tasks need of an MPS2 board with a Cortex-M3. */
#ifndef BOARD_H
#define BOARD_H

#include <stdbool.h>
#include <stdint.h>
#include <yieldc/waker.h>

void set_led(bool lit);

/* The UART's interrupt rings this when a byte arrives. */
extern yc_bell uart_bell;
/* False if no byte has arrived. */
bool uart_read(uint8_t *byte);
void print(const char *text);
void print_number(uint32_t number);

/* Called after reset, with the scheduler ready. The board restarts when it returns. */
void run_tasks(void);

#endif
