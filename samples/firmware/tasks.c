/* Cooperating tasks with no heap and no libc: a console that parses packets from the UART a byte at
 * a time, a blinker that it gives orders to, and a recursion whose frames come from an arena. */
#include "board.h"

#include <yieldc.h>

enum verdict { PACKET_GOOD, PACKET_CORRUPT, PACKET_TOO_LONG };

struct packet {
    enum verdict verdict;
    char text[15];
};

#define MILLISECOND 1000000

static yc_channel *orders; /* each is a number of blinks */

YC_COROUTINE static void pause(uint32_t milliseconds) {
    yc_await(yc_task_sleep((uint64_t)milliseconds * MILLISECOND));
}

YC_COROUTINE static void blinker(void) {
    yc_defer(set_led(false); print("blinker stopped\n"););
    uint32_t count = 0;
    for (uint8_t times; yc_await(yc_channel_receive(orders, &times)) == YC_TASK_OK;) {
        while (times-- > 0) {
            set_led(true);
            pause(20);
            set_led(false);
            print("blink ");
            print_number(++count);
            print("\n");
            pause(30);
        }
    }
}

/* Moves a tower of discs between the pegs 1, 2 and 3. */
YC_COROUTINE static void hanoi(uint8_t discs, uint8_t from, uint8_t to) {
    if (discs == 0)
        return;
    hanoi(discs - 1, from, 6 - from - to);
    print("move ");
    print_number(from * 10 + to);
    print("\n");
    pause(5);
    hanoi(discs - 1, 6 - from - to, to);
}

YC_COROUTINE static uint8_t next_byte(void) {
    uint8_t byte = 0;
    while (!uart_read(&byte))
        yc_await(yc_bell_wait(&uart_bell));
    return byte;
}

static int hex_value(uint8_t digit) {
    return digit <= '9' ? digit - '0' : (digit | 0x20) - 'a' + 10;
}

/* A packet is "$text*XX", where XX is the exclusive or of the text's bytes, as in NMEA. */
YC_COROUTINE static void read_packet(struct packet *packet) {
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

/* The digit that follows `command` in `text`, or 0. */
static uint8_t argument_of(const char *command, const char *text) {
    const char *digit = after(command, text);
    return digit && *digit >= '1' && *digit <= '9' ? (uint8_t)(*digit - '0') : 0;
}

YC_COROUTINE static void console(void) {
    yc_defer(yc_channel_close(orders););
    for (;;) {
        struct packet packet;
        read_packet(&packet);
        if (packet.verdict != PACKET_GOOD) {
            print(packet.verdict == PACKET_CORRUPT ? "bad checksum\n" : "too long\n");
            continue;
        }
        const uint8_t times = argument_of("blink ", packet.text);
        const uint8_t discs = argument_of("hanoi ", packet.text);
        if (times) {
            yc_await(yc_channel_send(orders, &times));
            print("ok\n");
        } else if (discs) {
            /* As a task of its own, it fails alone when the arena is full. */
            const yc_task solver = yc_task_spawn_handle(yc_new(hanoi, discs, 1, 3));
            print(yc_await(yc_task_join(solver, NULL)) == YC_TASK_OK ? "solved\n" : "too deep\n");
        } else if (after("halt", packet.text)) {
            return;
        } else {
            print("unknown command\n");
        }
    }
}

void run_tasks(void) {
    static yc_frame(blinker) blinker_frame;
    static yc_frame(console) console_frame;
    static YC_CHANNEL_STORAGE(uint8_t, 4) storage;
    static unsigned char arena_bytes[512];
    static yc_arena arena;

    print("frames: blinker ");
    print_number(sizeof blinker_frame);
    print(", console ");
    print_number(sizeof console_frame);
    print("\n");

    yc_set_allocator(yc_arena_init(&arena, arena_bytes, sizeof arena_bytes));
    orders = yc_channel_create_in(&storage, sizeof storage, sizeof(uint8_t), 4);
    yc_task_spawn_handle(yc_handle_of(blinker, &blinker_frame));
    yc_task_spawn_handle(yc_handle_of(console, &console_frame));
    yc_scheduler_run();
}
