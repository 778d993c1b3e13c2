/* Reads a number into a type of any width that holds it exactly. Floats change width by their
 * bits, so that a chip without them links no arithmetic. */
#include "walk.h"

enum { FRACTION_32 = 23, FRACTION_GAINED = 29, BIAS_GAINED = 1023 - 127, TOP_32 = 0xFF };
enum { TOP_64 = 0x7FF, EXPONENT_IN_HIGH_WORD = 20 };

#define ONE_32 ((uint32_t)1 << FRACTION_32) /* the bit that a normal number leaves out */
#define SIGN_32 ((uint32_t)1 << 31U)

static uint64_t widen(uint32_t bits) {
    uint32_t exponent = (bits >> FRACTION_32) & TOP_32;
    uint32_t fraction = bits % ONE_32;
    if (exponent == TOP_32) {
        exponent = TOP_64;
    } else if (exponent != 0) {
        exponent += BIAS_GAINED;
    } else if (fraction != 0) {
        for (exponent = BIAS_GAINED + 1; fraction < ONE_32; fraction <<= 1U)
            exponent--;
    }
    return (uint64_t)((bits & SIGN_32) | exponent << EXPONENT_IN_HIGH_WORD) << 32U |
           (uint64_t)(fraction % ONE_32) << FRACTION_GAINED;
}

/* Gives nonsense for a value that no float has, which widening it again shows. */
static uint32_t narrow(uint64_t bits) {
    const uint32_t high = (uint32_t)(bits >> 32U);
    const uint32_t exponent = (high >> EXPONENT_IN_HIGH_WORD) & TOP_64;
    const uint32_t fraction = (uint32_t)(bits >> FRACTION_GAINED) % ONE_32;
    if (exponent > BIAS_GAINED)
        return (high & SIGN_32) | fraction |
               ((exponent == TOP_64 ? TOP_32 : exponent - BIAS_GAINED) & TOP_32) << FRACTION_32;
    const uint32_t shift = BIAS_GAINED + 1 - exponent;
    return (high & SIGN_32) | (shift <= FRACTION_32 ? (ONE_32 | fraction) >> shift : 0);
}

static yc_bool read_float(yc_walk *walk, size_t size, uint64_t *bits) {
    const unsigned first = yc_cbor_peek(&walk->in);
    if ((first != CBOR_FLOAT32 && first != CBOR_FLOAT64) || size < 4 ||
        !yc_cbor_read_long_head(&walk->in, bits))
        return yc_fail_type(walk);
    if (first == CBOR_FLOAT32 && size == 8)
        *bits = widen((uint32_t)*bits);
    if (first == CBOR_FLOAT64 && size == 4) {
        if (widen(narrow(*bits)) != *bits)
            return yc_fail_range(walk);
        *bits = narrow(*bits);
    }
    return 1;
}

/* `magnitude` is as CBOR has it, so the same bound serves for both signs. */
static yc_bool fits(const yc_saved_part *part, uint64_t magnitude, yc_bool is_negative) {
    const unsigned width = part->yc_bits ? part->yc_bits->yc_width : 8 * (unsigned)part->yc_size;
    const unsigned bits = width - yc_has_sign(part);
    if (is_negative && !yc_has_sign(part))
        return 0;
    if (bits < 32)
        return magnitude < (uint32_t)1 << bits;
    return bits >= 64 || (uint32_t)(magnitude >> 32U) >> (bits - 32) == 0;
}

static yc_bool read_integer(yc_walk *walk, const yc_saved_part *part, uint64_t *value) {
    yc_reader *in = &walk->in;
    const yc_bool is_negative = yc_cbor_peek_major(in) == CBOR_NEGATIVE;
    if (!yc_cbor_read_head(in, is_negative ? CBOR_NEGATIVE : CBOR_UNSIGNED, value)) {
        /* A plain char may widen, unless its value depends on the target. */
        if (!yc_cbor_take(in, CBOR_BYTES | 1) || in->at == in->end)
            return yc_fail_type(walk);
        *value = *in->at++;
        if (*value > INT8_MAX)
            return yc_fail_range(walk);
    }
    if (!fits(part, *value, is_negative))
        return yc_fail_range(walk);
    *value = is_negative ? ~*value : *value;
    return 1;
}

static const yc_saved_constant *constant_named(const yc_saved_part *part,
                                               const yc_saved_name *name) {
    const yc_saved_constant *constants = (const yc_saved_constant *)part->yc_inner;
    for (size_t i = 0; i < part->yc_count; i++)
        if (yc_same_name(name, &constants[i].yc_name))
            return &constants[i];
    return NULL;
}

/* A number, and the constants that it may be made of. */
static yc_bool read_unnamed(yc_walk *walk, const yc_saved_part *part, uint64_t *value) {
    yc_reader *in = &walk->in;
    size_t count;
    if (!read_integer(walk, part, value))
        return 0;
    if (!yc_cbor_read_length(in, CBOR_MAP, &count))
        return yc_fail_type(walk);
    for (; count > 0; count--) {
        yc_saved_name name;
        uint64_t number;
        const yc_bool has_name = yc_cbor_read_string(in, CBOR_TEXT, &name);
        const yc_bool is_negative = yc_cbor_peek_major(in) == CBOR_NEGATIVE;
        if (!has_name ||
            !yc_cbor_read_head(in, is_negative ? CBOR_NEGATIVE : CBOR_UNSIGNED, &number))
            return yc_fail_type(walk);
        const yc_saved_constant *constant = constant_named(part, &name);
        if (!constant || constant->yc_value != (is_negative ? ~number : number))
            return yc_fail_value(walk,
                                 "is no constant of its enum in the save, and '%n' has "
                                 "changed since",
                                 &name);
    }
    return 1;
}

/* Of several names for one value, those that are left must still agree. */
static yc_bool read_constant(yc_walk *walk, const yc_saved_part *part, uint64_t *value) {
    const yc_saved_constant *found = NULL;
    yc_saved_name name;
    size_t count;
    if (!yc_cbor_read_length(&walk->in, CBOR_ARRAY, &count))
        count = 1;
    else if (count < 2)
        return yc_fail_type(walk);
    if (count == 2 && yc_cbor_peek_major(&walk->in) != CBOR_TEXT)
        return read_unnamed(walk, part, value);
    for (; count > 0; count--) {
        if (!yc_cbor_read_string(&walk->in, CBOR_TEXT, &name))
            return yc_fail_type(walk);
        const yc_saved_constant *constant = constant_named(part, &name);
        if (constant && found && constant->yc_value != found->yc_value)
            return yc_fail_value(walk, "is both '%n' and '%n' in the save, and those now differ",
                                 &found->yc_name, &name);
        found = constant ? constant : found;
    }
    if (!found)
        return yc_fail_value(walk, "is '%n' in the save, which its enum doesn't have", &name);
    *value = found->yc_value;
    const yc_bool is_negative = yc_has_sign(part) && *value > INT64_MAX;
    return fits(part, is_negative ? ~*value : *value, is_negative) || yc_fail_range(walk);
}

static yc_bool read_number(yc_walk *walk, const yc_saved_part *part, uint64_t *value) {
    yc_reader *in = &walk->in;
    switch (part->yc_kind) {
    case YC_IS_SIGNED:
    case YC_IS_UNSIGNED:
        return read_integer(walk, part, value);
    case YC_IS_FLOAT:
        return read_float(walk, part->yc_size, value);
    case YC_IS_CHAR:
        if (!yc_cbor_take(in, CBOR_BYTES | 1) || in->at == in->end)
            return yc_fail_type(walk);
        *value = *in->at++;
        return 1;
    case YC_IS_BOOL:
        *value = yc_cbor_take(in, CBOR_TRUE);
        return *value != 0 || yc_cbor_take(in, CBOR_FALSE) || yc_fail_type(walk);
    default:
        return read_constant(walk, part, value);
    }
}

yc_bool yc_load_number(yc_walk *walk, const yc_saved_part *part, unsigned char *at) {
    uint64_t value = 0;
    if (!part->yc_bits && !yc_is_number_size(part->yc_size))
        return yc_fail_type(walk);
    if (!read_number(walk, part, &value))
        return 0;
    if (walk->only_checks)
        return 1;
    if (part->yc_bits)
        part->yc_bits->yc_write(at, value);
    else
        yc_store_number(at, part->yc_size, value);
    return 1;
}

/* Reading tells what each bit is worth. A sign bit changes all those above it too. */
void yc_archive_set_bits(void *object, const volatile void *mask, size_t size,
                         unsigned long long (*reader)(const void *), unsigned long long value) {
    for (size_t i = 0; i < size; i++) {
        unsigned char *byte = (unsigned char *)object + i;
        for (unsigned rest = ((const volatile unsigned char *)mask)[i]; rest != 0;
             rest &= rest - 1) {
            const unsigned char bit = (unsigned char)(rest & (0 - rest));
            const unsigned long long before = reader(object);
            *byte ^= bit;
            const unsigned long long changed = before ^ reader(object);
            if ((value & changed & (0 - changed)) == 0)
                *byte ^= bit;
        }
    }
}
