/* Reads a call's variables. The tables lead, and the save is asked for each name that they need.
 * So every write is to a place that a table gives, whatever the save says. */
#include "walk.h"

static yc_bool load_part(yc_walk *walk, const yc_saved_part *part, unsigned char *at);

/* A map that is being read. Its entries are usually wanted in their order. */
typedef struct map {
    const unsigned char *first;
    size_t count, passed;
} map;

static yc_bool open_map(yc_reader *in, map *entries) {
    const yc_bool is_map = yc_cbor_read_length(in, CBOR_MAP, &entries->count);
    entries->first = in->at;
    entries->passed = 0;
    return is_map;
}

/* Leaves the reader at the value, which the caller must then take. */
static yc_bool find_entry(yc_reader *in, map *entries, const yc_saved_name *name) {
    yc_saved_name key;
    for (size_t left = entries->count; left > 0 && !in->is_broken; left--) {
        if (entries->passed++ == entries->count) {
            in->at = entries->first;
            entries->passed = 1;
        }
        if (!yc_cbor_read_string(in, CBOR_TEXT, &key))
            return yc_cbor_break(in);
        if (yc_same_name(&key, name))
            return 1;
        yc_cbor_skip(in, 1);
    }
    return 0;
}

static yc_bool close_map(yc_reader *in, map *entries) {
    for (; entries->passed < entries->count && !in->is_broken; entries->passed++)
        yc_cbor_skip(in, 2);
    return !in->is_broken;
}

static yc_bool load_bytes(yc_walk *walk, const yc_saved_part *element, unsigned char *at,
                          const yc_saved_name *bytes, yc_bool are_chars) {
    const unsigned own = are_chars ? YC_IS_CHAR : YC_IS_UNSIGNED;
    if (element->yc_kind == own && element->yc_size == 1 && !element->yc_saver) {
        if (!walk->only_checks)
            yc_copy_many(at, bytes->yc_text, bytes->yc_length);
        return 1;
    }
    /* The elements have widened, so each is read as if it had been saved alone. */
    const unsigned char *rest = walk->in.at;
    const unsigned char *end = walk->in.end;
    for (size_t i = 0; i < bytes->yc_length; i++, at += element->yc_size) {
        const unsigned char item[] = {(unsigned char)(are_chars ? CBOR_BYTES | 1 : CBOR_SMALL),
                                      (unsigned char)bytes->yc_text[i]};
        walk->in.at = item;
        walk->in.end = item + sizeof item;
        const yc_bool is_loaded = load_part(walk, element, at);
        walk->in.at = rest;
        walk->in.end = end;
        if (!is_loaded)
            return yc_fail_within(walk->archive, "[%z]", i);
    }
    return 1;
}

static yc_bool load_array(yc_walk *walk, const yc_saved_part *array, unsigned char *at) {
    const yc_saved_part *element = yc_inner_parts(array);
    const size_t count = element->yc_size > 0 ? array->yc_size / element->yc_size : 0;
    yc_saved_name bytes;
    const yc_bool are_numbers = yc_cbor_take_tag(&walk->in, TAG_UINT8_ARRAY);
    const yc_bool is_string = yc_cbor_read_string(&walk->in, CBOR_BYTES, &bytes);
    size_t saved = bytes.yc_length;
    if (!is_string && (are_numbers || !yc_cbor_read_length(&walk->in, CBOR_ARRAY, &saved)))
        return yc_fail_type(walk);
    if (saved != count)
        return yc_fail_value(walk, "has another type in the save: %z elements, not %z", saved,
                             count);
    if (is_string)
        return load_bytes(walk, element, at, &bytes, !are_numbers);
    for (size_t i = 0; i < count; i++, at += element->yc_size)
        if (!load_part(walk, element, at))
            return yc_fail_within(walk->archive, "[%z]", i);
    return 1;
}

static yc_bool fail_missing(yc_walk *walk) {
    return yc_fail_value(walk, "is needed here, but is not in the save");
}

static yc_bool load_struct(yc_walk *walk, const yc_saved_part *whole, unsigned char *at) {
    const yc_saved_part *member = yc_inner_parts(whole);
    map entries;
    if (!open_map(&walk->in, &entries))
        return yc_fail_type(walk);
    for (size_t left = whole->yc_count; left > 0; left--, member++) {
        if (find_entry(&walk->in, &entries, &member->yc_name)
                ? !load_part(walk, member, at + member->yc_offset)
                : !fail_missing(walk))
            return yc_fail_within(walk->archive, ".%n", &member->yc_name);
    }
    return close_map(&walk->in, &entries);
}

static yc_bool open_users_value(yc_walk *walk, const yc_saver *saver) {
    yc_saved_name own, saved;
    yc_set_name(&own, saver->yc_name);
    return yc_cbor_take_tag(&walk->in, TAG_OBJECT) && yc_cbor_take(&walk->in, CBOR_OPEN_ARRAY) &&
           yc_cbor_read_string(&walk->in, CBOR_TEXT, &saved) && yc_same_name(&own, &saved);
}

/* Makes room among the regions for the object whose number comes next. */
static yc_bool read_object_number(yc_walk *walk, size_t *object) {
    uint64_t number;
    if (!yc_cbor_read_head(&walk->in, CBOR_UNSIGNED, &number) ||
        number > walk->archive->yc_capacity / 4)
        return yc_cbor_break(&walk->in);
    *object = (size_t)number;
    if (!yc_reserve(walk, &walk->regions, *object + 1))
        return yc_fail_within(walk->archive, "': ");
    while (walk->regions.count <= *object)
        yc_region_at(walk, walk->regions.count++)->start = NULL;
    return !yc_region_at(walk, *object)->start || yc_cbor_break(&walk->in);
}

static void note_object(yc_walk *walk, const yc_saved_part *pointer, const unsigned char *at,
                        size_t object) {
    yc_region *region = yc_region_at(walk, object);
    yc_copy((void *)&region->start, at, sizeof region->start);
    region->size = walk->extent > 0 ? walk->extent : 1;
    region->element = pointer->yc_inner ? yc_inner_parts(pointer) : &yc_byte_part;
}

yc_bool yc_load_by_saver(yc_walk *walk, const yc_saved_part *part, unsigned char *at) {
    const yc_saver *saver = part->yc_saver;
    const yc_bool is_pointer = part->yc_kind == YC_IS_POINTER;
    size_t object = 0;
    if (walk->only_checks) {
        walk->met_saver = 1;
        return 0;
    }
    if (saver->yc_name && !open_users_value(walk, saver))
        return yc_fail_type(walk);
    if (is_pointer && !read_object_number(walk, &object))
        return 0;
    if (saver->yc_release_value && !yc_reserve(walk, &walk->loaded, walk->loaded.count + 1))
        return yc_fail_within(walk->archive, "': ");
    walk->extent = part->yc_count;
    walk->users = part;
    const yc_bool is_loaded = saver->yc_load_value(walk->archive, at);
    walk->users = NULL;
    if (is_loaded && saver->yc_release_value) {
        yc_loaded_value *loaded = (yc_loaded_value *)walk->loaded.items + walk->loaded.count++;
        loaded->value = at;
        loaded->saver = saver;
    }
    if (walk->archive->yc_error[0] != '\0')
        return 0;
    if (!is_loaded)
        return yc_fail_value(walk, "is refused by its saver");
    if (is_pointer)
        note_object(walk, part, at, object);
    return !saver->yc_name || yc_cbor_take(&walk->in, CBOR_BREAK) ||
           yc_fail_value(walk, "has more in the save than its saver reads");
}

static yc_bool load_part(yc_walk *walk, const yc_saved_part *part, unsigned char *at) {
    uint64_t call;
    if (part->yc_saver && part->yc_kind != YC_IS_POINTER)
        return yc_load_by_saver(walk, part, at);
    switch (part->yc_kind) {
    case YC_IS_POINTER:
        return yc_load_pointer(walk, part, at);
    case YC_IS_FUNCTION_POINTER:
        return yc_load_function(walk, at);
    case YC_IS_ARRAY:
        return load_array(walk, part, at);
    case YC_IS_STRUCT:
        return load_struct(walk, part, at);
    case YC_IS_FRAME:
        return (yc_cbor_read_head(&walk->in, CBOR_UNSIGNED, &call) &&
                call == walk->call->first_callee + part->yc_count) ||
               yc_fail_value(walk, "is another frame in the save");
    case YC_IS_OPAQUE:
    case YC_IS_UNION:
        return yc_fail_type(walk);
    default:
        return yc_load_number(walk, part, at);
    }
}

static yc_bool load_variable(yc_walk *walk, const yc_saved_part *variable) {
    return load_part(walk, variable, walk->call->frame + variable->yc_offset) ||
           yc_fail_within(walk->archive, "'%n", &variable->yc_name);
}

static yc_bool load_inbox(yc_walk *walk, map *entries) {
    static const yc_saved_name input_key = YC_SAVED_NAME("<input>");
    const yc_saved_frame *table = walk->call->table;
    const yc_bool is_full = find_entry(&walk->in, entries, &input_key);
    if (is_full && !table->yc_input)
        return yc_fail(walk->archive, "the save holds a value that was sent, and it receives none");
    walk->variable = table->yc_input;
    if (is_full && !load_variable(walk, table->yc_input))
        return 0;
    const yc_bool is_closed = find_entry(&walk->in, entries, &yc_closed_key);
    if (is_closed && !yc_cbor_take(&walk->in, CBOR_TRUE))
        return yc_cbor_break(&walk->in);
    if (table->yc_input && !walk->only_checks) {
        yc_inbox *inbox = (yc_inbox *)(walk->call->frame + table->yc_inbox_offset);
        inbox->full = is_full;
        inbox->closed = is_closed;
    }
    return 1;
}

yc_bool yc_load_variables(yc_walk *walk, const yc_listed_call *call) {
    size_t found = 0;
    map entries;
    if (!open_map(&walk->in, &entries))
        return yc_cbor_break(&walk->in);
    walk->call = call;
    for (size_t i = 0; i < yc_variable_count(call); i++) {
        const yc_saved_part *variable = walk->variable = yc_variable_at(call, i);
        if (find_entry(&walk->in, &entries, &variable->yc_name)) {
            found++;
            if (!load_variable(walk, variable))
                return 0;
        } else if (!(call->place->yc_variables[i] & YC_IF_SAVED)) {
            fail_missing(walk);
            return yc_fail_within(walk->archive, "'%n", &variable->yc_name);
        }
    }
    return (found == entries.count || !yc_is_driven(call) || load_inbox(walk, &entries)) &&
           close_map(&walk->in, &entries);
}
