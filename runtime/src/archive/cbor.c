#include "cbor.h"

enum { SHORT_RUN = 4, LONG_RUN = 16 };

/* In runs of a constant size, of which the last may overlap those before. */
YC_FORCE_INLINE void copy_runs(unsigned char *to, const unsigned char *from, size_t size,
                               size_t run) {
    for (; size > run; size -= run)
        yc_copy(to + size - run, from + size - run, run);
    yc_copy(to, from, run);
}

YC_FORCE_INLINE void copy_bytes(unsigned char *to, const unsigned char *from, size_t size) {
    if (!YC_HAS_LIBC || size < SHORT_RUN)
        yc_copy(to, from, size);
    else if (size < LONG_RUN)
        copy_runs(to, from, size, SHORT_RUN);
    else
        copy_runs(to, from, size, LONG_RUN);
}

void yc_copy_many(void *to, const void *from, size_t size) {
    copy_bytes((unsigned char *)to, (const unsigned char *)from, size);
}

void yc_zero_many(void *object, size_t size) {
    for (; size >= LONG_RUN; size -= LONG_RUN)
        yc_zero((unsigned char *)object + size - LONG_RUN, LONG_RUN);
    yc_zero(object, size);
}

void yc_cbor_write_raw(yc_writer *out, const void *bytes, size_t size) {
    unsigned char *at = out->at;
    if (size <= (size_t)(out->end - at)) {
        out->at = at + size;
        copy_bytes(at, (const unsigned char *)bytes, size);
        return;
    }
    out->end = at; /* so that nothing shorter follows */
    out->excess = size < SIZE_MAX - out->excess ? out->excess + size : SIZE_MAX;
}

void yc_cbor_write_fixed(yc_writer *out, unsigned first, uint64_t number, unsigned size) {
    unsigned char spare[CBOR_LONGEST_HEAD];
    const yc_bool fits = size < (size_t)(out->end - out->at);
    unsigned char *bytes = fits ? out->at : spare;
    bytes[0] = (unsigned char)first;
    for (unsigned i = size; i > 0; i--, number >>= 8U)
        bytes[i] = (unsigned char)number;
    if (fits)
        out->at = bytes + size + 1;
    else
        yc_cbor_write_raw(out, spare, size + 1);
}

void yc_cbor_write_long_head(yc_writer *out, unsigned major, uint64_t number) {
    const unsigned log = number <= UINT8_MAX    ? 0
                         : number <= UINT16_MAX ? 1
                         : number <= UINT32_MAX ? 2
                                                : 3;
    yc_cbor_write_fixed(out, major | (CBOR_SMALL + log), number, 1U << log);
}

yc_bool yc_cbor_break(yc_reader *in) {
    in->at = in->end;
    in->is_broken = 1;
    return 0;
}

yc_bool yc_cbor_read_long_head(yc_reader *in, uint64_t *number) {
    const unsigned log = (yc_cbor_peek(in) & ~(unsigned)CBOR_MAJOR) - CBOR_SMALL;
    const unsigned char *at = in->at;
    uint64_t value = 0;
    if (log > 3 || (1U << log) >= yc_cbor_left(in))
        return yc_cbor_break(in);
    for (unsigned left = 1U << log; left > 0; left--)
        value = value << 8U | *++at;
    in->at = at + 1;
    *number = value;
    return 1;
}

yc_bool yc_cbor_take_tag(yc_reader *in, unsigned tag) {
    const unsigned char *start = in->at;
    uint64_t number;
    if (!yc_cbor_read_head(in, CBOR_TAG, &number))
        return 0;
    if (number != tag)
        in->at = start;
    return number == tag;
}

/* Passes a head, and any string that it starts. Adds the items that it holds to `pending`, which
 * stays below the number of bytes left. */
static yc_bool pass_head(yc_reader *in, size_t *pending) {
    const unsigned major = yc_cbor_peek_major(in);
    uint64_t number;
    if (!yc_cbor_read_head(in, major, &number))
        return 0;
    if (major < CBOR_BYTES || major > CBOR_MAP)
        number = major == CBOR_TAG;
    if (*pending > yc_cbor_left(in) ||
        number > (yc_cbor_left(in) - *pending) >> (major == CBOR_MAP ? 1U : 0U))
        return yc_cbor_break(in);
    if (major == CBOR_BYTES || major == CBOR_TEXT)
        in->at += (size_t)number;
    else
        *pending += (size_t)number << (major == CBOR_MAP ? 1U : 0U);
    return 1;
}

/* Only a user's type is an open array, and it holds no other. So two counts are enough. */
yc_bool yc_cbor_skip(yc_reader *in, size_t count) {
    while (count > 0) {
        count--;
        if (!yc_cbor_take(in, CBOR_OPEN_ARRAY)) {
            if (!pass_head(in, &count))
                return 0;
            continue;
        }
        for (size_t inner = 0; inner > 0 || !yc_cbor_take(in, CBOR_BREAK);) {
            inner -= inner > 0;
            if (!pass_head(in, &inner))
                return 0;
        }
    }
    return 1;
}
