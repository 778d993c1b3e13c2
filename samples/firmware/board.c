#include "board.h"

#define REGISTER(address) (*(volatile uint32_t *)(address))
#define UART_DATA REGISTER(0x40004000)
#define UART_STATE REGISTER(0x40004004)
#define UART_CONTROL REGISTER(0x40004008)
#define UART_DIVISOR REGISTER(0x40004010)
#define LEDS REGISTER(0x40028000)
#define SYSTICK_CONTROL REGISTER(0xE000E010)
#define SYSTICK_RELOAD REGISTER(0xE000E014)
#define RESET_CONTROL REGISTER(0xE000ED0C)

enum {
    CLOCK_HZ = 25000000,
    BAUD = 115200,
    UART_TRANSMIT = 1, /* in UART_CONTROL, enabled; in UART_STATE, full */
    UART_RECEIVE = 2,
    SYSTICK_INTERRUPTS_FROM_CLOCK = 7,
    RESET_REQUEST = 0x05FA0004,
};

static volatile uint32_t ticks;

uint32_t milliseconds(void) {
    return ticks;
}

void wait_for_interrupt(void) {
    __asm__ volatile("wfi");
}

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
    UART_CONTROL = UART_TRANSMIT | UART_RECEIVE;
    SYSTICK_RELOAD = CLOCK_HZ / 1000 - 1;
    SYSTICK_CONTROL = SYSTICK_INTERRUPTS_FROM_CLOCK;
    run_tasks();
    restart();
}

static const struct {
    uint32_t *stack;
    void (*handlers[15])(void);
} vectors __attribute__((section(".vectors"), used)) = {
    stack_top,
    {reset, fault, fault, [14] = tick},
};
