#include "huffman.h"

#include <string.h>

static unsigned reverse_bits(unsigned value, unsigned bits) {
    unsigned reversed = 0;
    for (; bits > 0; bits--, value >>= 1)
        reversed = (reversed << 1) | (value & 1);
    return reversed;
}

static bool lengths_fit(const uint16_t *count_of_length) {
    long unused = 1;
    unsigned codes = 0;
    for (unsigned bits = 1; bits <= HUFFMAN_MAX_BITS; bits++) {
        unused = (2 * unused) - count_of_length[bits];
        codes += count_of_length[bits];
        if (unused < 0)
            return false;
    }
    /* A block may use no distance at all, or a single one with a one-bit code. */
    return unused == 0 || codes == count_of_length[1];
}

static void fill_table(struct huffman *code) {
    const uint16_t *symbol = code->symbols;
    unsigned next_code = 0;
    memset(code->short_codes, 0, sizeof code->short_codes);
    for (unsigned bits = 1; bits <= HUFFMAN_TABLE_BITS; bits++, next_code <<= 1) {
        for (unsigned left = code->count_of_length[bits]; left > 0; left--) {
            const struct huffman_match match = {*symbol++, (uint16_t)bits};
            for (unsigned input = reverse_bits(next_code++, bits); input < 1U << HUFFMAN_TABLE_BITS;
                 input += 1U << bits)
                code->short_codes[input] = match;
        }
    }
}

bool huffman_build(struct huffman *code, const uint8_t *lengths, unsigned symbols) {
    unsigned next_of_length[HUFFMAN_MAX_BITS + 1] = {0};
    memset(code->count_of_length, 0, sizeof code->count_of_length);
    for (unsigned symbol = 0; symbol < symbols; symbol++)
        code->count_of_length[lengths[symbol]]++;
    if (!lengths_fit(code->count_of_length))
        return false;

    for (unsigned bits = 1; bits < HUFFMAN_MAX_BITS; bits++)
        next_of_length[bits + 1] = next_of_length[bits] + code->count_of_length[bits];
    for (unsigned symbol = 0; symbol < symbols; symbol++)
        if (lengths[symbol] > 0)
            code->symbols[next_of_length[lengths[symbol]]++] = (uint16_t)symbol;
    fill_table(code);
    return true;
}

struct huffman_match huffman_match_long(const struct huffman *code, unsigned input) {
    const uint16_t *symbols = code->symbols;
    unsigned rank = 0; /* among the codes and prefixes of this length */
    for (unsigned bits = 1; bits <= HUFFMAN_MAX_BITS; bits++, input >>= 1) {
        const unsigned count = code->count_of_length[bits];
        rank = (rank << 1) | (input & 1);
        if (rank < count)
            return (struct huffman_match){symbols[rank], (uint16_t)bits};
        rank -= count;
        symbols += count;
    }
    return (struct huffman_match){0, 0};
}
