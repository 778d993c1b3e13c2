/* Turns a path back into an address; save_pointers.c shows some. Each step is looked up in a table
 * or held against a length, so no path leads outside its root. */
#include "walk.h"

/* How far a path has led. */
typedef struct position {
    const yc_saved_part *part;
    unsigned char *address;
    size_t steps_left;
    yc_saved_part memory; /* the first part, if the root is no variable */
} position;

static yc_bool fail_gone(yc_walk *walk, const yc_saved_name *name) {
    return yc_fail_value(walk, "points into '%n' in the save, which is gone or can't be pointed at",
                         name);
}

static yc_bool fail_target(yc_walk *walk) {
    return yc_fail_value(walk, "points to something of another type or size in the save");
}

static yc_bool start_at_variable(yc_walk *walk, uint64_t number, position *here) {
    yc_saved_name name;
    if (number >= walk->calls.count || here->steps_left-- == 0 ||
        !yc_cbor_read_string(&walk->in, CBOR_TEXT, &name))
        return yc_fail_type(walk);
    const yc_listed_call *call = yc_call_at(walk, (size_t)number);
    for (size_t i = 0; i < yc_variable_count(call); i++) {
        here->part = yc_variable_at(call, i);
        if ((call->place->yc_variables[i] & YC_POINTED_AT) &&
            yc_same_name(&name, &here->part->yc_name)) {
            here->address = call->frame + here->part->yc_offset;
            return 1;
        }
    }
    return fail_gone(walk, &name);
}

static yc_bool read_root(yc_walk *walk, position *here) {
    yc_saved_name name;
    uint64_t number;
    if (yc_cbor_read_head(&walk->in, CBOR_UNSIGNED, &number))
        return start_at_variable(walk, number, here);
    here->part = &here->memory;
    if (yc_cbor_read_head(&walk->in, CBOR_NEGATIVE, &number)) {
        const yc_region *object =
            number < walk->regions.count ? yc_region_at(walk, (size_t)number) : NULL;
        if (!object || !object->start)
            return yc_fail_value(walk, "points into an object that no earlier variable has loaded");
        here->address = object->start;
        yc_describe_memory(&here->memory, object->element, object->size);
        return 1;
    }
    if (!yc_cbor_read_string(&walk->in, CBOR_TEXT, &name))
        return yc_fail_type(walk);
    const yc_binding *binding = yc_binding_named(walk->archive, &name);
    if (!binding || binding->yc_element == &yc_function_part || !binding->yc_at.yc_memory)
        return yc_fail_value(walk, "points into '%n', which is not bound", &name);
    here->address = (unsigned char *)binding->yc_at.yc_memory;
    yc_describe_memory(&here->memory, binding->yc_element, binding->yc_size);
    return 1;
}

static yc_bool step_to_member(yc_walk *walk, position *here, const yc_saved_name *name) {
    const yc_saved_part *whole = here->part;
    if (whole->yc_kind != YC_IS_STRUCT && whole->yc_kind != YC_IS_UNION)
        return fail_target(walk);
    for (size_t i = 0; i < whole->yc_count; i++) {
        here->part = &yc_inner_parts(whole)[i];
        if (!here->part->yc_bits && yc_same_name(name, &here->part->yc_name)) {
            here->address += here->part->yc_offset;
            return 1;
        }
    }
    return fail_gone(walk, name);
}

static yc_bool step_to_element(yc_walk *walk, position *here, uint64_t index) {
    const size_t size = here->part->yc_size;
    if (here->part->yc_kind != YC_IS_ARRAY)
        return fail_target(walk);
    here->part = yc_inner_parts(here->part);
    const size_t each = here->part->yc_size;
    if (each == 0 || size == 0 || (index > 0 && index >= size / each))
        return yc_fail_value(walk, "points outside its memory, which was larger in the save");
    here->address += (size_t)index * each;
    return 1;
}

static yc_bool read_target_size(yc_walk *walk, const yc_saved_part *pointer) {
    uint64_t size;
    return yc_cbor_read_head(&walk->in, CBOR_UNSIGNED, &size) &&
           (size == pointer->yc_count || size == 0 || pointer->yc_count == 0);
}

/* What follows the steps if the pointer's type is not that of its target. */
static yc_bool read_cast(yc_walk *walk, const yc_saved_part *pointer, position *here,
                         yc_bool is_past) {
    const yc_bool is_byte = here->part->yc_type == YC_BYTE_TYPE;
    uint64_t offset, size;
    if (yc_cbor_take(&walk->in, CBOR_ARRAY | 0))
        return !is_byte || fail_target(walk);
    if (yc_cbor_take(&walk->in, CBOR_ARRAY | 1))
        return (is_byte && read_target_size(walk, pointer)) || fail_target(walk);
    const yc_bool is_untyped = yc_cbor_take(&walk->in, CBOR_ARRAY | 3);
    if (is_past || (!is_untyped && !yc_cbor_take(&walk->in, CBOR_ARRAY | 2)) ||
        !yc_cbor_read_head(&walk->in, CBOR_UNSIGNED, &offset) ||
        !yc_cbor_read_head(&walk->in, CBOR_UNSIGNED, &size))
        return fail_target(walk);
    if (is_untyped && size != here->part->yc_size)
        return yc_fail_value(walk, "points into memory that was bound without a type, and with "
                                   "another size");
    if (size != here->part->yc_size ||
        (is_untyped ? offset > size || !read_target_size(walk, pointer) : offset >= size))
        return fail_target(walk);
    here->address += (size_t)offset;
    return 1;
}

static yc_bool read_path(yc_walk *walk, const yc_saved_part *pointer, size_t length,
                         unsigned char **address) {
    yc_reader *in = &walk->in;
    position here;
    here.steps_left = length - 1;
    here.memory.yc_size = 0;
    if (length == 0)
        return yc_fail_type(walk);
    if (!read_root(walk, &here))
        return 0;
    const unsigned char *memory_end =
        here.memory.yc_size > 0 ? here.address + here.memory.yc_size : NULL;
    for (; here.steps_left > 0; here.steps_left--) {
        yc_saved_name name;
        uint64_t index;
        if (yc_cbor_read_string(in, CBOR_TEXT, &name)) {
            if (!step_to_member(walk, &here, &name))
                return 0;
        } else if (!yc_cbor_read_head(in, CBOR_UNSIGNED, &index)) {
            break;
        } else if (!step_to_element(walk, &here, index)) {
            return 0;
        }
    }
    const yc_bool is_past = here.steps_left > 0 && yc_cbor_take(in, CBOR_TRUE);
    here.steps_left -= is_past;
    if (here.steps_left > 1)
        return yc_fail_type(walk);
    if (here.steps_left == 1 && !read_cast(walk, pointer, &here, is_past))
        return 0;
    if (here.steps_left == 0 && here.part->yc_type != pointer->yc_target &&
        pointer->yc_target != YC_VOID_TYPE)
        return fail_target(walk);
    *address = here.address + (is_past ? here.part->yc_size : 0);
    const yc_saved_part *last = here.part == &here.memory ? yc_inner_parts(here.part) : here.part;
    return *address != memory_end || here.steps_left == 0 || yc_may_follow(pointer, last) ||
           fail_target(walk);
}

static yc_bool read_address(yc_walk *walk, const yc_saved_part *pointer, unsigned char **address) {
    yc_reader *in = &walk->in;
    unsigned char *other = NULL;
    size_t length;
    if (!yc_cbor_read_length(in, CBOR_ARRAY, &length))
        return yc_fail_type(walk);
    if (length != 2 || yc_cbor_peek_major(in) != CBOR_ARRAY)
        return read_path(walk, pointer, length, address);
    yc_cbor_read_length(in, CBOR_ARRAY, &length);
    if (!read_path(walk, pointer, length, address))
        return 0;
    if (!yc_cbor_read_length(in, CBOR_ARRAY, &length))
        return yc_fail_type(walk);
    return read_path(walk, pointer, length, &other) &&
           (other == *address ||
            yc_fail_value(walk, "was saved where one array ends and another starts, and those no "
                                "longer meet; bind them as one"));
}

yc_bool yc_load_pointer(yc_walk *walk, const yc_saved_part *part, unsigned char *at) {
    unsigned char *address = NULL;
    if (part->yc_size != sizeof address)
        return yc_fail_type(walk);
    if (part->yc_saver && yc_cbor_peek_major(&walk->in) == CBOR_TAG)
        return yc_load_by_saver(walk, part, at);
    if (!yc_cbor_take(&walk->in, CBOR_NULL) && !read_address(walk, part, &address))
        return 0;
    if (!walk->only_checks)
        yc_copy(at, (void *)&address, sizeof address);
    return 1;
}

yc_bool yc_load_function(yc_walk *walk, unsigned char *at) {
    yc_any_function *function = NULL;
    yc_saved_name name;
    if (yc_cbor_read_string(&walk->in, CBOR_TEXT, &name)) {
        const yc_binding *binding = yc_binding_named(walk->archive, &name);
        if (!binding || binding->yc_element != &yc_function_part)
            return yc_fail_value(walk, "points to the function '%n', which is not bound", &name);
        function = binding->yc_at.yc_function;
    } else if (!yc_cbor_take(&walk->in, CBOR_NULL)) {
        return yc_fail_type(walk);
    }
    if (!walk->only_checks)
        yc_copy(at, (void *)&function, sizeof function);
    return 1;
}
