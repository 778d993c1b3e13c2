/* The part of CBOR (RFC 8949) that saves use. Each item starts with a head: a major type in three
 * bits, and a number that is its value, its length or its tag. */
#ifndef YIELDC_ARCHIVE_CBOR_H
#define YIELDC_ARCHIVE_CBOR_H

#include "../platform/system.h"

#include <stdint.h>

#if YC_ON_LINUX
#pragma GCC visibility push(default)
#endif
#include <yieldc/archive.h>
#if YC_ON_LINUX
#pragma GCC visibility pop
#endif

/* A head's first byte, without its low five bits. */
enum {
    CBOR_UNSIGNED = 0x00,
    CBOR_NEGATIVE = 0x20, /* the value is -1 - number */
    CBOR_BYTES = 0x40,
    CBOR_TEXT = 0x60,
    CBOR_ARRAY = 0x80,
    CBOR_MAP = 0xA0,
    CBOR_TAG = 0xC0,
    CBOR_MAJOR = 0xE0
};

/* Whole first bytes. */
enum {
    CBOR_UNSIGNED32 = 0x1A,
    CBOR_OPEN_ARRAY = 0x9F, /* which lasts until a CBOR_BREAK */
    CBOR_FALSE = 0xF4,
    CBOR_TRUE = 0xF5,
    CBOR_NULL = 0xF6,
    CBOR_FLOAT32 = 0xFA,
    CBOR_FLOAT64 = 0xFB,
    CBOR_BREAK = 0xFF,
    CBOR_NOTHING = 0xFC /* no valid item starts so */
};

enum { TAG_BIG_UNSIGNED = 2, TAG_BIG_NEGATIVE = 3, TAG_OBJECT = 27, TAG_UINT8_ARRAY = 64 };

enum { CBOR_SMALL = 24, CBOR_LONGEST_HEAD = 9 };

/* What doesn't fit is only counted. */
typedef struct yc_writer {
    unsigned char *at, *end;
    size_t excess;
} yc_writer;

/* Once it meets something that is no CBOR, it gives only CBOR_NOTHING. */
typedef struct yc_reader {
    const unsigned char *at, *end;
    yc_bool is_broken;
} yc_reader;

/* memcpy and memset, without a library. */
void yc_copy_many(void *to, const void *from, size_t size);
void yc_zero_many(void *object, size_t size);

void yc_cbor_write_raw(yc_writer *out, const void *bytes, size_t size);
/* `first`, and then `size` bytes of the number. */
void yc_cbor_write_fixed(yc_writer *out, unsigned first, uint64_t number, unsigned size);
void yc_cbor_write_long_head(yc_writer *out, unsigned major, uint64_t number);

YC_STATIC void yc_cbor_write_byte(yc_writer *out, unsigned byte) {
    if (YC_EXPECT(out->at != out->end, 1))
        *out->at++ = (unsigned char)byte;
    else
        yc_cbor_write_fixed(out, byte, 0, 0);
}

YC_STATIC void yc_cbor_write_head(yc_writer *out, unsigned major, uint64_t number) {
    if (number < CBOR_SMALL)
        yc_cbor_write_byte(out, major | (unsigned)number);
    else
        yc_cbor_write_long_head(out, major, number);
}

YC_STATIC void yc_cbor_write_name(yc_writer *out, const yc_saved_name *name) {
    yc_cbor_write_head(out, CBOR_TEXT, name->yc_length);
    yc_cbor_write_raw(out, name->yc_text, name->yc_length);
}

YC_STATIC size_t yc_cbor_left(const yc_reader *in) {
    return (size_t)(in->end - in->at);
}

YC_STATIC unsigned yc_cbor_peek(const yc_reader *in) {
    return in->at != in->end ? *in->at : (unsigned)CBOR_NOTHING;
}

YC_STATIC unsigned yc_cbor_peek_major(const yc_reader *in) {
    return yc_cbor_peek(in) & CBOR_MAJOR;
}

/* Takes the next byte if it is this one. */
YC_STATIC yc_bool yc_cbor_take(yc_reader *in, unsigned byte) {
    const yc_bool is_next = yc_cbor_peek(in) == byte;
    in->at += is_next;
    return is_next;
}

/* Gives false. */
yc_bool yc_cbor_break(yc_reader *in);
yc_bool yc_cbor_read_long_head(yc_reader *in, uint64_t *number);

/* False, and takes nothing, if the next item has another major type. */
YC_STATIC yc_bool yc_cbor_read_head(yc_reader *in, unsigned major, uint64_t *number) {
    const unsigned low = yc_cbor_peek(in) ^ major;
    if (low < CBOR_SMALL) {
        *number = low;
        in->at++;
        return 1;
    }
    *number = 0;
    return (low & CBOR_MAJOR) == 0 && yc_cbor_read_long_head(in, number);
}

/* The head of a string, an array or a map, whose length can't be more than the bytes left. */
YC_STATIC yc_bool yc_cbor_read_length(yc_reader *in, unsigned major, size_t *length) {
    uint64_t number;
    *length = 0;
    if (!yc_cbor_read_head(in, major, &number))
        return 0;
    if (number > yc_cbor_left(in))
        return yc_cbor_break(in);
    *length = (size_t)number;
    return 1;
}

/* Of text or of bytes. It is not terminated. */
YC_STATIC yc_bool yc_cbor_read_string(yc_reader *in, unsigned major, yc_saved_name *string) {
    const yc_bool is_string = yc_cbor_read_length(in, major, &string->yc_length);
    string->yc_text = (const char *)in->at;
    in->at += string->yc_length;
    return is_string;
}

/* Takes the next head if it is this tag. */
yc_bool yc_cbor_take_tag(yc_reader *in, unsigned tag);
/* Passes whole items, of any depth, without recursion. */
yc_bool yc_cbor_skip(yc_reader *in, size_t count);

YC_FORCE_INLINE uint32_t yc_four_bytes(const char *at) {
    uint32_t four;
    yc_copy(&four, at, sizeof four);
    return four;
}

/* Four bytes at a time, of which the last may overlap those before. */
YC_STATIC yc_bool yc_same_name(const yc_saved_name *one, const yc_saved_name *other) {
    const char *left = one->yc_text, *right = other->yc_text;
    size_t rest = one->yc_length;
    if (rest != other->yc_length)
        return 0;
    if (rest < 4)
        return rest == 0 || (left[0] == right[0] && left[rest / 2] == right[rest / 2] &&
                             left[rest - 1] == right[rest - 1]);
    for (; rest > 4; rest -= 4)
        if (yc_four_bytes(left + rest - 4) != yc_four_bytes(right + rest - 4))
            return 0;
    return yc_four_bytes(left) == yc_four_bytes(right);
}

YC_STATIC void yc_set_name(yc_saved_name *name, const char *text) {
    name->yc_text = text;
    for (name->yc_length = 0; text[name->yc_length] != '\0';)
        name->yc_length++;
}

/* CRC-32, as in gzip and PNG. */
uint32_t yc_checksum(const unsigned char *bytes, size_t size);

#endif
