/* Savers for the numbers that CBOR has no plain item for. One that fits a double or 64 bits is
 * written as such, so a narrower variable may widen to these. */
#include "walk.h"

/* Three doubles hold the 113 bits of the widest long double. */
enum { MOST_TERMS = 3 };

/* Gives how many doubles add up to the value, or 0 if it is outside their range. */
static size_t split(long double value, double *terms) {
    long double sum = 0;
    for (size_t count = 0; count < MOST_TERMS;) {
        terms[count] = (double)(count == 0 ? value : value - sum);
        sum += terms[count++];
        if (sum == value || __builtin_isnan(value))
            return count;
    }
    return 0;
}

static yc_bool has_own_size(yc_walk *walk, size_t size) {
    return walk->users->yc_size == size ||
           yc_fail_value(walk, "has another size than it has in the runtime library");
}

static yc_bool save_long_double(yc_archive *archive, const void *at) {
    long double value;
    double terms[MOST_TERMS];
    if (!has_own_size(archive->yc_walk, sizeof value))
        return 0;
    yc_copy(&value, at, sizeof value);
    const size_t count = split(value, terms);
    if (count == 0)
        return yc_fail_value(archive->yc_walk, "is outside the range of a double");
    if (count > 1)
        yc_cbor_write_head(&archive->yc_walk->out, CBOR_ARRAY, count);
    for (size_t i = 0; i < count; i++)
        yc_archive_put_double(archive, terms[i]);
    return 1;
}

static yc_bool load_long_double(yc_archive *archive, void *at) {
    yc_walk *walk = archive->yc_walk;
    long double value = 0;
    double terms[MOST_TERMS], again[MOST_TERMS];
    size_t count;
    if (!has_own_size(walk, sizeof value))
        return 0;
    if (!yc_cbor_read_length(&walk->in, CBOR_ARRAY, &count))
        count = 1;
    if (count == 0 || count > MOST_TERMS)
        return yc_fail_type(walk);
    for (size_t i = 0; i < count; i++) {
        if (!yc_archive_get_double(archive, &terms[i]))
            return 0;
        value = i == 0 ? terms[i] : value + terms[i];
    }
    if (split(value, again) != count || (count > 1 && again[count - 1] != terms[count - 1]))
        return yc_fail_range(walk);
    yc_copy(at, &value, sizeof value);
    return 1;
}

const yc_saver yc_long_double_saver = {NULL, save_long_double, load_long_double, NULL};

#ifdef __SIZEOF_INT128__

__extension__ typedef unsigned __int128 wide;
enum { SIGN_BIT = 127 };

static yc_bool save_wide(yc_archive *archive, const void *at, yc_bool has_sign) {
    yc_writer *out = &archive->yc_walk->out;
    wide value;
    unsigned size = sizeof value;
    yc_copy(&value, at, sizeof value);
    const yc_bool is_negative = has_sign && value >> SIGN_BIT;
    value = is_negative ? ~value : value;
    if (value <= UINT64_MAX) {
        yc_cbor_write_head(out, is_negative ? CBOR_NEGATIVE : CBOR_UNSIGNED, (uint64_t)value);
        return 1;
    }
    while (value >> (8 * (size - 1)) == 0)
        size--;
    yc_cbor_write_head(out, CBOR_TAG, is_negative ? TAG_BIG_NEGATIVE : TAG_BIG_UNSIGNED);
    yc_cbor_write_head(out, CBOR_BYTES, size);
    while (size-- > 0)
        yc_cbor_write_byte(out, (unsigned char)(value >> (8 * size)));
    return 1;
}

static yc_bool load_wide(yc_archive *archive, void *at, yc_bool has_sign) {
    yc_walk *walk = archive->yc_walk;
    yc_reader *in = &walk->in;
    yc_bool is_negative = yc_cbor_peek_major(in) == CBOR_NEGATIVE;
    yc_saved_name bytes = {NULL, 0};
    uint64_t low;
    if (!yc_cbor_read_head(in, is_negative ? CBOR_NEGATIVE : CBOR_UNSIGNED, &low)) {
        is_negative = yc_cbor_take_tag(in, TAG_BIG_NEGATIVE);
        if ((!is_negative && !yc_cbor_take_tag(in, TAG_BIG_UNSIGNED)) ||
            !yc_cbor_read_string(in, CBOR_BYTES, &bytes))
            return yc_fail_type(walk);
    }
    wide value = low;
    for (size_t i = 0; i < bytes.yc_length; i++)
        value = value << 8U | (unsigned char)bytes.yc_text[i];
    if (bytes.yc_length > sizeof value || (has_sign ? value >> SIGN_BIT != 0 : is_negative))
        return yc_fail_range(walk);
    value = is_negative ? ~value : value;
    yc_copy(at, &value, sizeof value);
    return 1;
}

static yc_bool save_signed(yc_archive *archive, const void *at) {
    return save_wide(archive, at, 1);
}

static yc_bool load_signed(yc_archive *archive, void *at) {
    return load_wide(archive, at, 1);
}

static yc_bool save_unsigned(yc_archive *archive, const void *at) {
    return save_wide(archive, at, 0);
}

static yc_bool load_unsigned(yc_archive *archive, void *at) {
    return load_wide(archive, at, 0);
}

const yc_saver yc_int128_saver = {NULL, save_signed, load_signed, NULL};
const yc_saver yc_unsigned_int128_saver = {NULL, save_unsigned, load_unsigned, NULL};

#endif
