/* A standard output on simavr, and a way to stop it. */
#ifndef CHIP_AVR_H
#define CHIP_AVR_H

#include <avr/interrupt.h>
#include <avr/sleep.h>
#include <stdio.h>

static int send(char byte, FILE *stream) {
    (void)stream;
    loop_until_bit_is_set(UCSR0A, UDRE0);
    UDR0 = byte;
    return 0;
}

static void open_output(void) {
    static FILE uart = FDEV_SETUP_STREAM(send, NULL, _FDEV_SETUP_WRITE);
    UCSR0B = _BV(TXEN0);
    stdout = &uart;
}

static void stop(void) {
    cli();
    sleep_mode(); /* which simavr takes for the end */
}

#endif
