/* Two cooperating tasks with no heap and no libc: a console that parses packets from the UART a
 * byte at a time, and a blinker that it gives orders to. */
#include "board.h"

#include <yieldc.h>

enum verdict { PACKET_GOOD, PACKET_CORRUPT, PACKET_TOO_LONG };

struct packet {
    enum verdict verdict;
    char text[15];
};

static unsigned blinks_owed;

YC_COROUTINE static void sleep_for(uint32_t duration) {
    const uint32_t start = milliseconds();
    yc_wait_until(milliseconds() - start >= duration);
}

YC_COROUTINE static void blinker(void) {
    yc_defer(set_led(false); print("blinker stopped\n"););
    for (uint32_t count = 1;; count++) {
        yc_wait_until(blinks_owed > 0);
        set_led(true);
        sleep_for(20);
        set_led(false);
        print("blink ");
        print_number(count);
        print("\n");
        sleep_for(30);
        blinks_owed--;
    }
}

YC_RECEIVER(uint8_t) static uint8_t next_byte(void) {
    uint8_t byte = 0;
    yc_receive(&byte); /* a UART is never closed */
    return byte;
}

static int hex_value(uint8_t digit) {
    return digit <= '9' ? digit - '0' : (digit | 0x20) - 'a' + 10;
}

/* A packet is "$text*XX", where XX is the exclusive or of the text's bytes, as in NMEA. */
YC_RECEIVER(uint8_t) static void read_packet(struct packet *packet) {
    while (next_byte() != '$') {
    }
    uint8_t checksum = 0;
    unsigned length = 0;
    for (uint8_t byte = next_byte(); byte != '*'; byte = next_byte()) {
        if (length + 1 == sizeof packet->text) {
            packet->verdict = PACKET_TOO_LONG;
            return;
        }
        packet->text[length++] = (char)byte;
        checksum ^= byte;
    }
    packet->text[length] = '\0';
    const int high = hex_value(next_byte());
    const bool matches = high * 16 + hex_value(next_byte()) == checksum;
    packet->verdict = matches ? PACKET_GOOD : PACKET_CORRUPT;
}

/* What follows `prefix` in `text`, or null. */
static const char *after(const char *prefix, const char *text) {
    while (*prefix) {
        if (*prefix++ != *text++)
            return NULL;
    }
    return text;
}

YC_RECEIVER(uint8_t) static void console(void) {
    for (;;) {
        struct packet packet;
        read_packet(&packet);
        if (packet.verdict != PACKET_GOOD) {
            print(packet.verdict == PACKET_CORRUPT ? "bad checksum\n" : "too long\n");
            continue;
        }
        if (after("halt", packet.text))
            break;
        const char *times = after("blink ", packet.text);
        if (times && *times >= '1' && *times <= '9') {
            blinks_owed += (unsigned)(*times - '0');
            print("ok\n");
        } else {
            print("unknown command\n");
        }
    }
    yc_wait_until(blinks_owed == 0);
}

void run_tasks(void) {
    static yc_frame(blinker) blinker_frame;
    static yc_frame(console) console_frame;

    print("frames: blinker ");
    print_number(sizeof blinker_frame);
    print(", console ");
    print_number(sizeof console_frame);
    print("\n");

    for (;;) {
        yc_resume(blinker, &blinker_frame);
        const yc_status status = yc_resume(console, &console_frame);
        uint8_t byte = 0;
        if (status == YC_DONE)
            break;
        if (status == YC_NEEDS_INPUT && uart_read(&byte))
            yc_send(console, &console_frame, byte);
        else
            wait_for_interrupt();
    }
    yc_destroy(blinker, &blinker_frame);
}
