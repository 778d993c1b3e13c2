/* Writes a call's variables, by name and member. */
#include "walk.h"

static yc_bool save_part(yc_walk *walk, const yc_saved_part *part, const unsigned char *at);

static void write_integer(yc_writer *out, uint64_t value, yc_bool has_sign) {
    if (has_sign && value > INT64_MAX)
        yc_cbor_write_head(out, CBOR_NEGATIVE, ~value);
    else
        yc_cbor_write_head(out, CBOR_UNSIGNED, value);
}

/* Such as READ | WRITE, or FIRST + 2. It means the same only while the constants do that it may be
 * made of, so those go with it: the first, and any that have one of its bits. */
static void write_unnamed(yc_writer *out, const yc_saved_part *part, uint64_t value) {
    const yc_saved_constant *constants = (const yc_saved_constant *)part->yc_inner;
    size_t count = 0;
    for (size_t i = 0; i < part->yc_count; i++)
        count += i == 0 || (constants[i].yc_value & value) != 0;
    yc_cbor_write_head(out, CBOR_ARRAY, 2);
    write_integer(out, value, yc_has_sign(part));
    yc_cbor_write_head(out, CBOR_MAP, count);
    for (size_t i = 0; i < part->yc_count; i++) {
        if (i == 0 || (constants[i].yc_value & value) != 0) {
            yc_cbor_write_name(out, &constants[i].yc_name);
            write_integer(out, constants[i].yc_value, yc_has_sign(part));
        }
    }
}

/* By each of its names, so that a later version may number its constants otherwise. */
static void write_constant(yc_writer *out, const yc_saved_part *part, uint64_t value) {
    const yc_saved_constant *constants = (const yc_saved_constant *)part->yc_inner;
    size_t count = 0;
    for (size_t i = 0; i < part->yc_count; i++)
        count += constants[i].yc_value == value;
    if (count == 0)
        write_unnamed(out, part, value);
    if (count > 1)
        yc_cbor_write_head(out, CBOR_ARRAY, count);
    for (size_t i = 0; i < part->yc_count; i++)
        if (constants[i].yc_value == value)
            yc_cbor_write_name(out, &constants[i].yc_name);
}

static uint64_t with_sign(uint64_t value, size_t size) {
    return size == 4   ? (uint64_t)(int32_t)value
           : size == 2 ? (uint64_t)(int16_t)value
           : size == 1 ? (uint64_t)(int8_t)value
                       : value;
}

yc_bool yc_save_number(yc_walk *walk, const yc_saved_part *part, const unsigned char *at) {
    yc_writer *out = &walk->out;
    const size_t size = part->yc_size;
    uint64_t value;
    if (part->yc_bits)
        value = part->yc_bits->yc_read(at);
    else if (yc_is_number_size(size) && (part->yc_kind != YC_IS_FLOAT || size >= 4))
        value = yc_fetch_number(at, size);
    else
        return yc_fail_value(walk, "is a number of a size that can't be saved");
    if (yc_has_sign(part))
        value = with_sign(value, size);
    switch (part->yc_kind) {
    case YC_IS_SIGNED:
    case YC_IS_UNSIGNED:
        write_integer(out, value, part->yc_kind == YC_IS_SIGNED);
        break;
    case YC_IS_FLOAT:
        yc_cbor_write_fixed(out, size == 4 ? CBOR_FLOAT32 : CBOR_FLOAT64, value, (unsigned)size);
        break;
    case YC_IS_CHAR:
        yc_cbor_write_fixed(out, CBOR_BYTES | 1, value, 1);
        break;
    case YC_IS_BOOL:
        yc_cbor_write_byte(out, value != 0 ? CBOR_TRUE : CBOR_FALSE);
        break;
    default:
        write_constant(out, part, value);
    }
    return 1;
}

static yc_bool save_array(yc_walk *walk, const yc_saved_part *array, const unsigned char *at) {
    const yc_saved_part *element = yc_inner_parts(array);
    const size_t count = element->yc_size > 0 ? array->yc_size / element->yc_size : 0;
    if (element->yc_size == 1 && !element->yc_saver &&
        (element->yc_kind == YC_IS_CHAR || element->yc_kind == YC_IS_UNSIGNED)) {
        if (element->yc_kind == YC_IS_UNSIGNED)
            yc_cbor_write_head(&walk->out, CBOR_TAG, TAG_UINT8_ARRAY);
        yc_cbor_write_head(&walk->out, CBOR_BYTES, count);
        yc_cbor_write_raw(&walk->out, at, count);
        return 1;
    }
    yc_cbor_write_head(&walk->out, CBOR_ARRAY, count);
    for (size_t i = 0; i < count; i++, at += element->yc_size)
        if (!save_part(walk, element, at))
            return yc_fail_within(walk->archive, "[%z]", i);
    return 1;
}

static yc_bool save_struct(yc_walk *walk, const yc_saved_part *whole, const unsigned char *at) {
    const yc_saved_part *member = yc_inner_parts(whole);
    yc_cbor_write_head(&walk->out, CBOR_MAP, whole->yc_count);
    for (size_t left = whole->yc_count; left > 0; left--, member++) {
        yc_cbor_write_name(&walk->out, &member->yc_name);
        if (!save_part(walk, member, at + member->yc_offset))
            return yc_fail_within(walk->archive, ".%n", &member->yc_name);
    }
    return 1;
}

/* `object` is the number of what a pointer points to. */
yc_bool yc_save_by_saver(yc_walk *walk, const yc_saved_part *part, const unsigned char *at,
                         size_t object) {
    const yc_saver *saver = part->yc_saver;
    if (saver->yc_name) {
        yc_saved_name name;
        yc_set_name(&name, saver->yc_name);
        yc_cbor_write_head(&walk->out, CBOR_TAG, TAG_OBJECT);
        yc_cbor_write_byte(&walk->out, CBOR_OPEN_ARRAY);
        yc_cbor_write_name(&walk->out, &name);
    }
    if (part->yc_kind == YC_IS_POINTER)
        yc_cbor_write_head(&walk->out, CBOR_UNSIGNED, object);
    walk->users = part;
    const yc_bool is_saved = saver->yc_save_value(walk->archive, at);
    walk->users = NULL;
    if (saver->yc_name)
        yc_cbor_write_byte(&walk->out, CBOR_BREAK);
    if (walk->archive->yc_error[0] != '\0')
        return 0;
    return is_saved || yc_fail_value(walk, "is refused by its saver");
}

static yc_bool save_part(yc_walk *walk, const yc_saved_part *part, const unsigned char *at) {
    if (part->yc_saver && part->yc_kind != YC_IS_POINTER)
        return yc_save_by_saver(walk, part, at, 0);
    switch (part->yc_kind) {
    case YC_IS_POINTER:
        return yc_save_pointer(walk, part, at);
    case YC_IS_FUNCTION_POINTER:
        return yc_save_function(walk, at);
    case YC_IS_ARRAY:
        return save_array(walk, part, at);
    case YC_IS_STRUCT:
        return save_struct(walk, part, at);
    case YC_IS_FRAME:
        yc_cbor_write_head(&walk->out, CBOR_UNSIGNED, walk->call->first_callee + part->yc_count);
        return 1;
    case YC_IS_OPAQUE:
    case YC_IS_UNION:
        return yc_fail_value(walk, "has a type that can't be saved");
    default:
        return yc_save_number(walk, part, at);
    }
}

static yc_bool save_variable(yc_walk *walk, const yc_saved_part *variable) {
    walk->variable = variable;
    yc_cbor_write_name(&walk->out, &variable->yc_name);
    return save_part(walk, variable, walk->call->frame + variable->yc_offset) ||
           yc_fail_within(walk->archive, "'%n", &variable->yc_name);
}

yc_bool yc_save_variables(yc_walk *walk, const yc_listed_call *call) {
    const yc_saved_frame *table = call->table;
    const size_t count = yc_variable_count(call);
    const yc_inbox *inbox = yc_is_driven(call) && table->yc_input
                                ? (const yc_inbox *)(call->frame + table->yc_inbox_offset)
                                : NULL;
    const yc_bool is_full = inbox && inbox->full;
    const yc_bool is_closed = inbox && inbox->closed;
    walk->call = call;
    yc_cbor_write_head(&walk->out, CBOR_MAP, count + is_full + is_closed);
    for (size_t i = 0; i < count; i++)
        if (!save_variable(walk, yc_variable_at(call, i)))
            return 0;
    if (is_full && !save_variable(walk, table->yc_input))
        return 0;
    if (is_closed) {
        yc_cbor_write_name(&walk->out, &yc_closed_key);
        yc_cbor_write_byte(&walk->out, CBOR_TRUE);
    }
    return 1;
}
