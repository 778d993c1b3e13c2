/* RFC 1952 and RFC 1951 as plain blocking code. Only more_input and flush suspend; everything else
 * merely carries an annotation. After a fault, reads give zeros until the loops notice. */
#include "decoder.h"

#include <stdbool.h>
#include <string.h>

#define READS YC_RECEIVER(struct bytes)
#define WRITES YC_GENERATOR(struct bytes)

enum { END_OF_BLOCK = 256, LENGTH_CODES = 29, DISTANCE_CODES = 30, CODE_LENGTH_CODES = 19 };
enum { LITERAL_CODES = END_OF_BLOCK + 1 + LENGTH_CODES, LONGEST_MATCH = 258, COPY_STRIDE = 8 };
enum { HAS_HEADER_CRC = 2, HAS_EXTRA = 4, HAS_NAME = 8, HAS_COMMENT = 16, RESERVED_FLAGS = 0xE0 };

static void fail(struct gzip *gz, const char *error) {
    if (!gz->error)
        gz->error = error;
}

/* Waits for a byte of input. False if there will be none. */
READS static bool more_input(struct gzip *gz) {
    while (gz->input.size == 0)
        if (!yc_receive(&gz->input))
            return false;
    return true;
}

WRITES static void flush(struct gzip *gz) {
    const struct bytes fresh = {gz->window + gz->flushed, gz->written - gz->flushed};
    gz->crc = crc32_extend(&gz->crc_table, gz->crc, fresh.data, fresh.size);
    gz->member_size += (uint32_t)fresh.size;
    if (fresh.size > 0)
        yc_yield(fresh);
    if (gz->written > GZIP_HISTORY) {
        memmove(gz->window, gz->window + gz->written - GZIP_HISTORY, GZIP_HISTORY);
        gz->written = GZIP_HISTORY;
    }
    gz->flushed = gz->written;
}

static bool window_is_full(const struct gzip *gz) {
    return gz->written > GZIP_WINDOW - LONGEST_MATCH - COPY_STRIDE;
}

static void take_input(struct gzip *gz, uint32_t value, unsigned size) {
    gz->bit_buffer |= (uint64_t)value << gz->bit_count;
    gz->bit_count += 8 * size;
    gz->input.data += size;
    gz->input.size -= size;
}

READS static void refill(struct gzip *gz, unsigned count) {
    while (gz->bit_count < count) {
        if (gz->input.size >= 4) {
            const uint8_t *at = gz->input.data;
            take_input(gz, at[0] | (at[1] << 8) | (at[2] << 16) | ((uint32_t)at[3] << 24), 4);
        } else if (more_input(gz)) {
            take_input(gz, *gz->input.data, 1);
        } else {
            fail(gz, "unexpected end of file");
            gz->bit_count = count;
        }
    }
}

static uint32_t consume(struct gzip *gz, unsigned count) {
    const uint32_t value = (uint32_t)(gz->bit_buffer & (((uint64_t)1 << count) - 1));
    gz->bit_buffer >>= count;
    gz->bit_count -= count;
    return value;
}

/* The next `count` bits, 32 at most. */
READS static inline uint32_t bits(struct gzip *gz, unsigned count) {
    if (gz->bit_count < count)
        refill(gz, count);
    return consume(gz, count);
}

/* Looking 15 bits ahead is safe, because a trailer follows every code. */
READS static inline unsigned symbol(struct gzip *gz, const struct huffman *code) {
    if (gz->bit_count < HUFFMAN_MAX_BITS)
        refill(gz, HUFFMAN_MAX_BITS);
    const struct huffman_match match = huffman_match(code, (unsigned)gz->bit_buffer);
    if (match.bits == 0)
        fail(gz, "corrupt data: unknown Huffman code");
    consume(gz, match.bits);
    return match.symbol;
}

static void copy_match(struct gzip *gz, size_t length, size_t distance) {
    if (distance > gz->written) {
        fail(gz, "corrupt data: distance before the start of the output");
        return;
    }
    uint8_t *to = gz->window + gz->written;
    const uint8_t *end = to + length;
    gz->written += length;
    if (distance >= COPY_STRIDE)
        for (; to < end; to += COPY_STRIDE)
            memcpy(to, to - distance, COPY_STRIDE);
    else
        for (; to < end; to++)
            *to = *(to - distance);
}

READS WRITES static void compressed_block(struct gzip *gz) {
    static const uint16_t length_base[LENGTH_CODES] = {3,  4,  5,  6,   7,   8,   9,   10,  11, 13,
                                                       15, 17, 19, 23,  27,  31,  35,  43,  51, 59,
                                                       67, 83, 99, 115, 131, 163, 195, 227, 258};
    static const uint8_t length_bits[LENGTH_CODES] = {0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2,
                                                      2, 3, 3, 3, 3, 4, 4, 4, 4, 5, 5, 5, 5, 0};
    static const uint16_t distance_base[DISTANCE_CODES] = {
        1,   2,   3,   4,   5,   7,    9,    13,   17,   25,   33,   49,   65,    97,    129,
        193, 257, 385, 513, 769, 1025, 1537, 2049, 3073, 4097, 6145, 8193, 12289, 16385, 24577};
    static const uint8_t distance_bits[DISTANCE_CODES] = {0, 0, 0,  0,  1,  1,  2,  2,  3,  3,
                                                          4, 4, 5,  5,  6,  6,  7,  7,  8,  8,
                                                          9, 9, 10, 10, 11, 11, 12, 12, 13, 13};
    for (;;) {
        if (window_is_full(gz))
            flush(gz);
        unsigned code = symbol(gz, &gz->literals);
        if (code == END_OF_BLOCK || gz->error)
            return;
        if (code < END_OF_BLOCK) {
            gz->window[gz->written++] = (uint8_t)code;
            continue;
        }
        code -= END_OF_BLOCK + 1;
        if (code >= LENGTH_CODES)
            break;
        const unsigned length = length_base[code] + bits(gz, length_bits[code]);
        code = symbol(gz, &gz->distances);
        if (code >= DISTANCE_CODES)
            break;
        const unsigned distance = distance_base[code] + bits(gz, distance_bits[code]);
        if (!gz->error)
            copy_match(gz, length, distance);
    }
    fail(gz, "corrupt data: reserved length or distance code");
}

READS WRITES static void stored_block(struct gzip *gz) {
    consume(gz, gz->bit_count % 8);
    uint32_t left = bits(gz, 16);
    if ((left ^ bits(gz, 16)) != 0xFFFF)
        fail(gz, "corrupt data: wrong length of a stored block");
    for (; left > 0; left--) {
        if (window_is_full(gz))
            flush(gz);
        const uint8_t byte = (uint8_t)bits(gz, 8);
        if (gz->error)
            return;
        gz->window[gz->written++] = byte;
    }
}

static void use_fixed_codes(struct gzip *gz) {
    uint8_t lengths[HUFFMAN_MAX_SYMBOLS];
    memset(lengths, 8, sizeof lengths);
    memset(lengths + 144, 9, 256 - 144);
    memset(lengths + 256, 7, 280 - 256);
    huffman_build(&gz->literals, lengths, HUFFMAN_MAX_SYMBOLS);
    memset(lengths, 5, 32);
    huffman_build(&gz->distances, lengths, 32);
}

READS static bool read_code_lengths(struct gzip *gz, const struct huffman *code, uint8_t *lengths,
                                    unsigned count) {
    for (unsigned filled = 0; filled < count;) {
        unsigned length = symbol(gz, code);
        unsigned repeat = 1;
        switch (length) {
        case 16:
            if (filled == 0)
                return false;
            length = lengths[filled - 1];
            repeat = 3 + bits(gz, 2);
            break;
        case 17:
            length = 0;
            repeat = 3 + bits(gz, 3);
            break;
        case 18:
            length = 0;
            repeat = 11 + bits(gz, 7);
            break;
        default:
            break;
        }
        if (repeat > count - filled)
            return false;
        memset(lengths + filled, (int)length, repeat);
        filled += repeat;
    }
    return true;
}

READS static bool read_dynamic_codes(struct gzip *gz) {
    static const uint8_t order[CODE_LENGTH_CODES] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                                     11, 4,  12, 3, 13, 2, 14, 1, 15};
    uint8_t lengths[GZIP_MOST_CODES] = {0};
    const unsigned literals = 257 + bits(gz, 5);
    const unsigned distances = 1 + bits(gz, 5);
    const unsigned listed = 4 + bits(gz, 4);
    if (literals > LITERAL_CODES || distances > DISTANCE_CODES)
        return false;
    for (unsigned i = 0; i < listed; i++)
        lengths[order[i]] = (uint8_t)bits(gz, 3);
    /* The code of the lengths borrows the place of the distance code, which it precedes. */
    return huffman_build(&gz->distances, lengths, CODE_LENGTH_CODES) &&
           read_code_lengths(gz, &gz->distances, lengths, literals + distances) &&
           lengths[END_OF_BLOCK] > 0 && huffman_build(&gz->literals, lengths, literals) &&
           huffman_build(&gz->distances, lengths + literals, distances);
}

READS WRITES static void inflate(struct gzip *gz) {
    enum { STORED, FIXED, DYNAMIC };
    bool last = false;
    while (!last && !gz->error) {
        last = bits(gz, 1) != 0;
        switch (bits(gz, 2)) {
        case STORED:
            stored_block(gz);
            continue;
        case FIXED:
            use_fixed_codes(gz);
            break;
        case DYNAMIC:
            if (!read_dynamic_codes(gz))
                fail(gz, "corrupt data: impossible Huffman code lengths");
            break;
        default:
            fail(gz, "corrupt data: reserved block type");
        }
        if (!gz->error)
            compressed_block(gz);
    }
    flush(gz);
    consume(gz, gz->bit_count % 8);
}

READS static unsigned header_byte(struct gzip *gz) {
    const uint8_t byte = (uint8_t)bits(gz, 8);
    gz->crc = crc32_extend(&gz->crc_table, gz->crc, &byte, 1);
    return byte;
}

READS static void skip_header_bytes(struct gzip *gz, unsigned count) {
    for (; count > 0; count--)
        header_byte(gz);
}

READS static void skip_header_string(struct gzip *gz) {
    while (header_byte(gz) != 0) {
    }
}

READS static void header(struct gzip *gz, bool is_first) {
    enum { MAGIC_FIRST = 0x1F, MAGIC_SECOND = 0x8B, DEFLATE = 8, TIME_AND_SYSTEM_BYTES = 6 };
    gz->crc = 0;
    /* NOLINTNEXTLINE(misc-redundant-expression): each call reads another byte */
    if (header_byte(gz) != MAGIC_FIRST || header_byte(gz) != MAGIC_SECOND)
        fail(gz, is_first ? "not in gzip format" : "trailing garbage after the last member");
    else if (header_byte(gz) != DEFLATE)
        fail(gz, "unknown compression method");
    if (gz->error)
        return;

    const unsigned flags = header_byte(gz);
    if (flags & RESERVED_FLAGS)
        fail(gz, "corrupt header: reserved flags");
    skip_header_bytes(gz, TIME_AND_SYSTEM_BYTES);
    if (flags & HAS_EXTRA) {
        const unsigned low = header_byte(gz);
        skip_header_bytes(gz, low + (256 * header_byte(gz)));
    }
    if (flags & HAS_NAME)
        skip_header_string(gz);
    if (flags & HAS_COMMENT)
        skip_header_string(gz);
    if ((flags & HAS_HEADER_CRC) && bits(gz, 16) != (gz->crc & 0xFFFF))
        fail(gz, "corrupt header: wrong CRC");
}

READS WRITES static void member(struct gzip *gz, bool is_first) {
    header(gz, is_first);
    gz->crc = gz->member_size = 0;
    gz->written = gz->flushed = 0;
    inflate(gz);
    if (!gz->error && bits(gz, 32) != gz->crc)
        fail(gz, "corrupt data: wrong CRC");
    if (!gz->error && bits(gz, 32) != gz->member_size)
        fail(gz, "corrupt data: wrong length");
}

/* Skips the zeros that block devices pad a file with. False at the end of the input. */
READS static bool another_member(struct gzip *gz) {
    while (gz->bit_count > 0 || more_input(gz)) {
        refill(gz, 8);
        if ((gz->bit_buffer & 0xFF) != 0)
            return true;
        consume(gz, 8);
    }
    return false;
}

READS WRITES const char *gzip_decode(struct gzip *gz) {
    gz->error = NULL;
    gz->input.size = 0;
    gz->bit_buffer = 0;
    gz->bit_count = 0;
    crc32_prepare(&gz->crc_table);
    member(gz, true);
    while (!gz->error && another_member(gz))
        member(gz, false);
    return gz->error;
}
