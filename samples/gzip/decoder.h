/* A gzip decoder that takes its input, and gives its output, in pieces. */
#ifndef GZIP_DECODER_H
#define GZIP_DECODER_H

#include "crc32.h"
#include "huffman.h"

#include <stddef.h>
#include <stdint.h>
#include <yieldc.h>

struct bytes {
    const uint8_t *data;
    size_t size;
};

enum { GZIP_HISTORY = 32 * 1024, GZIP_WINDOW = 4 * GZIP_HISTORY };

/* Literal and distance codes. It sizes an array in the frame, so the frame's users must see it. */
enum { GZIP_MOST_CODES = 286 + 30 };

/* The decoder's working memory. The caller provides it and need not initialise it. */
struct gzip {
    const char *error; /* the first fault found */

    struct bytes input;
    uint64_t bit_buffer;
    unsigned bit_count;

    size_t written; /* the end of the output in `window` */
    size_t flushed; /* how much of that was yielded */
    uint32_t crc;
    uint32_t member_size;

    struct huffman literals;
    struct huffman distances;
    struct crc32_table crc_table;
    uint8_t window[GZIP_WINDOW];
};

/* Decodes members until the input is closed. Returns null, or what is wrong with the input.
 * A piece of input must stay valid until the decoder asks for the next, and a piece of output is
 * valid until the next resume. */
YC_RECEIVER(struct bytes) YC_GENERATOR(struct bytes) const char *gzip_decode(struct gzip *gz);

#endif
