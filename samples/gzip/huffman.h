/* The canonical Huffman codes of RFC 1951, section 3.2.2. */
#ifndef GZIP_HUFFMAN_H
#define GZIP_HUFFMAN_H

#include <stdbool.h>
#include <stdint.h>

enum { HUFFMAN_MAX_BITS = 15, HUFFMAN_MAX_SYMBOLS = 288, HUFFMAN_TABLE_BITS = 10 };

struct huffman_match {
    uint16_t symbol;
    uint16_t bits; /* 0 if no code matches */
};

struct huffman {
    struct huffman_match short_codes[1 << HUFFMAN_TABLE_BITS]; /* by the next input bits */
    uint16_t count_of_length[HUFFMAN_MAX_BITS + 1];
    uint16_t symbols[HUFFMAN_MAX_SYMBOLS]; /* in the order of their codes */
};

/* False if the lengths claim too many codes, or leave gaps that the format does not allow. */
bool huffman_build(struct huffman *code, const uint8_t *lengths, unsigned symbols);

struct huffman_match huffman_match_long(const struct huffman *code, unsigned input);

/* The code at the start of `input`, whose first bit is the lowest. */
static inline struct huffman_match huffman_match(const struct huffman *code, unsigned input) {
    const struct huffman_match match = code->short_codes[input & ((1U << HUFFMAN_TABLE_BITS) - 1)];
    return match.bits ? match : huffman_match_long(code, input);
}

#endif
