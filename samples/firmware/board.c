#include "board.h"

#include <yieldc/board.h>

#define REGISTER(address) (*(volatile uint32_t *)(address))
#define UART_DATA REGISTER(0x40004000)
#define UART_STATE REGISTER(0x40004004)
#define UART_CONTROL REGISTER(0x40004008)
#define UART_CLEAR_INTERRUPTS REGISTER(0x4000400C)
#define UART_DIVISOR REGISTER(0x40004010)
#define LEDS REGISTER(0x40028000)
#define SYSTICK_CONTROL REGISTER(0xE000E010)
#define SYSTICK_RELOAD REGISTER(0xE000E014)
#define ENABLE_INTERRUPTS REGISTER(0xE000E100)
#define RESET_CONTROL REGISTER(0xE000ED0C)

enum {
    CLOCK_HZ = 25000000,
    BAUD = 115200,
    UART_TRANSMIT = 1, /* in UART_CONTROL, enabled; in UART_STATE, full */
    UART_RECEIVE = 2,
    UART_INTERRUPTS_ON_RECEIVE = 8,
    UART_INTERRUPT = 0,
    SYSTICK_INTERRUPTS_FROM_CLOCK = 7,
    RESET_REQUEST = 0x05FA0004,
};

static volatile uint32_t ticks;
yc_bell uart_bell;

static uint32_t milliseconds(void) {
    return ticks;
}

/* The next tick comes first. A board that saves more power would set a timer for `longest`. */
static void wait_for_interrupt(uint32_t longest) {
    (void)longest;
    __asm__ volatile("wfi");
}

static unsigned mask_interrupts(void) {
    unsigned previous;
    __asm__ volatile("mrs %0, primask\n\tcpsid i" : "=r"(previous) : : "memory");
    return previous;
}

static void restore_interrupts(unsigned previous) {
    __asm__ volatile("msr primask, %0" : : "r"(previous) : "memory");
}

static yc_task_slot slots[4]; /* main, and three tasks */

static const yc_board board = {
    .read_clock = milliseconds,
    .clock_mask = UINT32_MAX,
    .tick_nanoseconds = 1000000,
    .idle = wait_for_interrupt,
    .mask_interrupts = mask_interrupts,
    .restore_interrupts = restore_interrupts,
    .tasks = slots,
    .task_count = sizeof slots / sizeof *slots,
};

void set_led(bool lit) {
    LEDS = lit;
}

bool uart_read(uint8_t *byte) {
    if (!(UART_STATE & UART_RECEIVE))
        return false;
    *byte = (uint8_t)UART_DATA;
    return true;
}

static void uart_write(char byte) {
    while (UART_STATE & UART_TRANSMIT) {
    }
    UART_DATA = (uint8_t)byte;
}

void print(const char *text) {
    while (*text)
        uart_write(*text++);
}

void print_number(uint32_t number) {
    if (number >= 10)
        print_number(number / 10);
    uart_write((char)('0' + number % 10));
}

static void tick(void) {
    ticks++;
}

static void byte_arrived(void) {
    UART_CLEAR_INTERRUPTS = UART_RECEIVE;
    yc_bell_ring(&uart_bell);
}

static _Noreturn void restart(void) {
    RESET_CONTROL = RESET_REQUEST;
    for (;;) {
    }
}

static void fault(void) {
    print("fault\n");
    restart();
}

/* From board.ld. */
extern uint32_t data_image[], data_begin[], data_end[], bss_begin[], bss_end[], stack_top[];

void reset(void) {
    for (uint32_t *to = data_begin, *from = data_image; to < data_end;)
        *to++ = *from++;
    for (uint32_t *word = bss_begin; word < bss_end; word++)
        *word = 0;
    UART_DIVISOR = CLOCK_HZ / BAUD;
    UART_CONTROL = UART_TRANSMIT | UART_RECEIVE | UART_INTERRUPTS_ON_RECEIVE;
    ENABLE_INTERRUPTS = 1 << UART_INTERRUPT;
    SYSTICK_RELOAD = CLOCK_HZ / 1000 - 1;
    SYSTICK_CONTROL = SYSTICK_INTERRUPTS_FROM_CLOCK;
    yc_scheduler_init(&board);
    run_tasks();
    restart();
}

static const struct {
    uint32_t *stack;
    void (*handlers[16])(void);
} vectors __attribute__((section(".vectors"), used)) = {
    stack_top,
    {reset, fault, fault, [14] = tick, [15 + UART_INTERRUPT] = byte_arrived},
};
