/* The same bytes as yc_save writes for that one state, by straight code. The constant parts are
 * encoded beforehand, and the loader checks each value but expects every key in its order. */
#include "sides.h"

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { UNSIGNED = 0x00, NEGATIVE = 0x20, SMALL = 24, CHECKSUM = 0x1A, FLOAT = 0xFA, LONGEST = 256 };

#define BEFORE_DAY                                                                                 \
    "\xd9\xd9\xf7\x85\x66yieldc\x01\x82\x83\x66travel\x6d"                                         \
    "at the market\x01\x83\x66haggle\x68haggling\x00\x82\xa4\x63"                                  \
    "day"
#define BEFORE_HEALTH "\x64hero\xa4\x66health"
#define BEFORE_GOLD "\x64gold"
#define BEFORE_NAME "\x64name\x4c"
#define BEFORE_POSITION "\x68position\x82"
#define BEFORE_VISITED "\x67visited"
#define BEFORE_TOWN "\x64town\x82\x65towns"
#define BEFORE_OFFER                                                                               \
    "\xa3\x65"                                                                                     \
    "buyer\x82\x00\x64hero\x65offer"
#define BEFORE_ROUND "\x65round"

struct state {
    int day;
    struct hero hero;
    unsigned visited;
    const struct town *town;
    struct hero *buyer;
    int offer, round;
};

/* Not static, so that the compiler can't know their values. */
struct state original = {
    212, {87, 125000, "Brunhilde", {1.5F, -20.25F}}, 0x15, towns + 3, &original.hero, 450, 0};
struct state copy;

static uint32_t checksum_of(const unsigned char *bytes, size_t size) {
    static uint32_t table[256];
    for (uint32_t byte = 255; table[1] == 0; byte--) {
        uint32_t rest = byte;
        for (int bit = 0; bit < 8; bit++)
            rest = (rest >> 1U) ^ ((rest & 1U) ? 0xEDB88320U : 0);
        table[byte] = rest;
    }
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0; i < size; i++)
        crc = (crc >> 8U) ^ table[(crc ^ bytes[i]) & UINT8_MAX];
    return ~crc;
}

#define PUT(at, text) ((unsigned char *)memcpy(at, text, sizeof(text) - 1) + sizeof(text) - 1)

static unsigned char *put_fixed(unsigned char *at, unsigned first, uint64_t number, int size) {
    *at++ = (unsigned char)first;
    while (size-- > 0)
        *at++ = (unsigned char)(number >> (8U * (unsigned)size));
    return at;
}

static unsigned char *put_number(unsigned char *at, int64_t value) {
    const unsigned major = value < 0 ? NEGATIVE : UNSIGNED;
    const uint64_t number = value < 0 ? ~(uint64_t)value : (uint64_t)value;
    return number < SMALL         ? put_fixed(at, major | (unsigned)number, 0, 0)
           : number <= UINT8_MAX  ? put_fixed(at, major | SMALL, number, 1)
           : number <= UINT16_MAX ? put_fixed(at, major | (SMALL + 1), number, 2)
           : number <= UINT32_MAX ? put_fixed(at, major | (SMALL + 2), number, 4)
                                  : put_fixed(at, major | (SMALL + 3), number, 8);
}

static size_t save(const struct state *state, unsigned char *buffer, size_t size) {
    if (size < LONGEST || state->buyer != &state->hero || state->town < towns ||
        state->town >= towns + TOWNS)
        return 0;
    unsigned char *at = put_number(PUT(buffer, BEFORE_DAY), state->day);
    at = put_number(PUT(at, BEFORE_HEALTH), state->hero.health);
    at = put_number(PUT(at, BEFORE_GOLD), state->hero.gold);
    at = PUT(at, BEFORE_NAME);
    memcpy(at, state->hero.name, sizeof state->hero.name);
    at = PUT(at + sizeof state->hero.name, BEFORE_POSITION);
    for (int i = 0; i < 2; i++) {
        uint32_t bits;
        memcpy(&bits, &state->hero.position[i], sizeof bits);
        at = put_fixed(at, FLOAT, bits, 4);
    }
    at = put_number(PUT(at, BEFORE_VISITED), state->visited);
    at = put_number(PUT(at, BEFORE_TOWN), state->town - towns);
    at = put_number(PUT(at, BEFORE_OFFER), state->offer);
    at = put_number(PUT(at, BEFORE_ROUND), state->round);
    at = put_fixed(at, CHECKSUM, checksum_of(buffer, (size_t)(at - buffer)), 4);
    return (size_t)(at - buffer);
}

struct reader {
    const unsigned char *at, *end;
    bool is_good;
};

static const unsigned char *take(struct reader *in, size_t size) {
    static const unsigned char zeros[LONGEST];
    in->is_good = in->is_good && size <= (size_t)(in->end - in->at);
    return in->is_good ? (in->at += size) - size : zeros;
}

#define EXPECT(in, text)                                                                           \
    ((in)->is_good =                                                                               \
         memcmp(take(in, sizeof(text) - 1), text, sizeof(text) - 1) == 0 && (in)->is_good,         \
     (in))

static uint64_t get_fixed(struct reader *in, size_t size) {
    const unsigned char *bytes = take(in, size);
    uint64_t number = 0;
    for (size_t i = 0; i < size; i++)
        number = number << 8U | bytes[i];
    return number;
}

static uint32_t get_four(struct reader *in, unsigned first) {
    const bool is_next = *take(in, 1) == first;
    in->is_good = in->is_good && is_next;
    return (uint32_t)get_fixed(in, 4);
}

static int64_t get_number(struct reader *in, int64_t least, int64_t most) {
    const unsigned first = *take(in, 1);
    const unsigned low = first % NEGATIVE;
    const uint64_t number = low < SMALL ? low : get_fixed(in, (size_t)1 << ((low - SMALL) % 4));
    const int64_t value = (int64_t)(first >= NEGATIVE ? ~number : number);
    in->is_good = in->is_good && first < 2 * NEGATIVE && low < SMALL + 4 && number <= INT64_MAX &&
                  least <= value && value <= most;
    return value;
}

static bool load(struct state *state, const unsigned char *buffer, size_t size) {
    struct reader in = {buffer, buffer + size, true};
    struct state read;
    read.day = (int)get_number(EXPECT(&in, BEFORE_DAY), INT_MIN, INT_MAX);
    read.hero.health = (int)get_number(EXPECT(&in, BEFORE_HEALTH), INT_MIN, INT_MAX);
    read.hero.gold = get_number(EXPECT(&in, BEFORE_GOLD), LONG_MIN, LONG_MAX);
    memcpy(read.hero.name, take(EXPECT(&in, BEFORE_NAME), sizeof read.hero.name),
           sizeof read.hero.name);
    (void)EXPECT(&in, BEFORE_POSITION);
    for (int i = 0; i < 2; i++) {
        const uint32_t bits = get_four(&in, FLOAT);
        memcpy(&read.hero.position[i], &bits, sizeof bits);
    }
    read.visited = (unsigned)get_number(EXPECT(&in, BEFORE_VISITED), 0, UINT_MAX);
    const int64_t town = get_number(EXPECT(&in, BEFORE_TOWN), 0, TOWNS - 1);
    read.offer = (int)get_number(EXPECT(&in, BEFORE_OFFER), INT_MIN, INT_MAX);
    read.round = (int)get_number(EXPECT(&in, BEFORE_ROUND), INT_MIN, INT_MAX);
    const uint32_t checksum = checksum_of(buffer, (size_t)(in.at - buffer));
    if (get_four(&in, CHECKSUM) != checksum || !in.is_good || in.at != in.end)
        return false;
    read.town = towns + town;
    read.buyer = &state->hero;
    *state = read;
    return true;
}

size_t save_and_load_by_hand(unsigned char *buffer, size_t size) {
    size = save(&original, buffer, size);
    return load(&copy, buffer, size) ? size : 0;
}
