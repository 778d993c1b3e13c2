/* Turns an address into a path of names, which means the same under any layout:
 *
 *     &world.npcs[2]       ["world", 0, "npcs", 2]
 *     line + sizeof line   [1, "line", 79, true]       just past an element, in call 1
 *
 * One address may be the start of one thing and the end of another. So there are two searches, one
 * through the byte at the address and one through the byte before it, and the pointer's type
 * decides between them. Where it can't, both paths are saved, and a load checks that they still
 * agree. Two variables never meet like that, since yieldc leaves a gap between them. */
#include "walk.h"

/* With its root and its marks, a path has a head of one byte. */
enum { MOST_STEPS = 16 };

typedef enum fit {
    NO_FIT,
    INSIDE, /* some bytes into a number, or in padding */
    CAST,   /* at the edge of something whose type is not the pointer's */
    TYPED
} fit;

typedef union path_step {
    const yc_saved_part *member; /* these follow a struct or union */
    size_t index;                /* and these an array */
} path_step;

typedef struct path {
    yc_bool is_past; /* the address is the end of what the steps lead to */
    fit quality;
    const void *root; /* a binding, an object's region or a variable; only to tell them apart */
    const yc_binding *binding;
    const yc_saved_part *variable;
    size_t number; /* of the call or the object */
    yc_bool ends_root, ends_array;
    const yc_saved_part *last; /* what the steps lead to */
    size_t offset;             /* within that */
    unsigned count, indexes;   /* a bit for each step that is an index */
    path_step steps[MOST_STEPS];
} path;

static yc_bool holds(const yc_saved_part *part, size_t byte) {
    return byte - part->yc_offset < part->yc_size;
}

static fit descend(path *way, const yc_saved_part *part, size_t offset, yc_wide_state target);

/* Of a union's members, the one that suits the pointer best. */
static const yc_saved_part *member_at(path *way, const yc_saved_part *whole, size_t offset,
                                      yc_wide_state target) {
    const unsigned count = way->count;
    const yc_saved_part *best = NULL;
    fit best_fit = NO_FIT;
    const yc_saved_part *member = yc_inner_parts(whole);
    for (size_t left = whole->yc_count; left > 0; left--, member++) {
        if (!holds(member, offset - way->is_past))
            continue;
        if (whole->yc_kind == YC_IS_STRUCT)
            return member;
        way->count = count + 1;
        const fit found = descend(way, member, offset - member->yc_offset, target);
        if (!best || found > best_fit) {
            best = member;
            best_fit = found;
        }
    }
    way->count = count;
    return best;
}

/* Appends steps as far as a part of the target type. Failing that, they lead to the outermost part
 * that the address is an edge of, or else to the innermost that it is in. */
static fit descend(path *way, const yc_saved_part *part, size_t offset, yc_wide_state target) {
    const yc_saved_part *edge = NULL;
    unsigned edge_count = 0;
    way->ends_array = 0;
    for (;;) {
        const yc_bool is_edge = offset == (way->is_past ? part->yc_size : 0);
        way->last = part;
        way->offset = offset;
        if (is_edge && part->yc_type == target && target != YC_VOID_TYPE)
            return TYPED;
        if (is_edge && !edge && part->yc_kind != YC_IS_ARRAY) {
            edge = part;
            edge_count = way->count;
        }
        if (way->count == MOST_STEPS || part->yc_size == 0)
            break;
        if (part->yc_kind == YC_IS_ARRAY) {
            const yc_saved_part *element = yc_inner_parts(part);
            const size_t byte = offset - way->is_past;
            const size_t index = byte < element->yc_size ? 0 : byte / element->yc_size;
            way->ends_array = offset == part->yc_size;
            way->indexes |= 1U << way->count;
            way->steps[way->count++].index = index;
            offset -= index * element->yc_size;
            part = element;
        } else if ((part->yc_kind == YC_IS_STRUCT || part->yc_kind == YC_IS_UNION) &&
                   (part = member_at(way, part, offset, target)) != NULL) {
            way->ends_array = 0;
            way->indexes &= ~(1U << way->count);
            way->steps[way->count++].member = part;
            offset -= part->yc_offset;
        } else {
            break;
        }
    }
    if (!edge)
        return way->is_past ? NO_FIT : INSIDE;
    way->last = edge;
    way->count = edge_count;
    return CAST;
}

static void follow(path *way, const yc_saved_part *root, size_t offset, yc_wide_state target) {
    way->count = way->indexes = 0;
    way->ends_root = offset == root->yc_size;
    way->quality = descend(way, root, offset, target);
}

static void search_frames(const yc_walk *walk, const yc_region *region, uintptr_t address,
                          yc_wide_state target, path *way) {
    const uintptr_t byte = address - way->is_past;
    for (size_t index = region->call; index != YC_NO_INDEX;) {
        const yc_listed_call *call = yc_call_at(walk, index);
        const size_t in_frame = (size_t)(byte - (uintptr_t)call->frame);
        for (size_t i = 0; i < yc_variable_count(call); i++) {
            const yc_saved_part *variable = yc_variable_at(call, i);
            if (!(call->place->yc_variables[i] & YC_POINTED_AT) || !holds(variable, in_frame))
                continue;
            way->root = way->variable = variable;
            way->binding = NULL;
            way->number = index;
            follow(way, variable, in_frame + way->is_past - variable->yc_offset, target);
            if (variable->yc_kind != YC_IS_FRAME || way->quality > INSIDE)
                return;
            way->quality = NO_FIT; /* it is one of that frame's own variables, if any */
        }
        index = YC_NO_INDEX;
        for (size_t i = 0; i < call->callee_count; i++) {
            const yc_listed_call *callee = yc_call_at(walk, call->first_callee + i);
            if (byte - (uintptr_t)callee->frame < callee->table->yc_size)
                index = call->first_callee + i;
        }
    }
}

static void follow_memory(path *way, const yc_saved_part *element, size_t size, size_t offset,
                          yc_wide_state target) {
    yc_saved_part array;
    yc_describe_memory(&array, element, size);
    way->variable = NULL;
    follow(way, &array, offset, target);
    if (size == 0) { /* its start is all that there is */
        way->last = &yc_function_part;
        way->quality = CAST;
    }
}

static yc_bool follow_binding(path *way, const yc_binding *binding, uintptr_t address,
                              yc_wide_state target) {
    const uintptr_t offset = address - (uintptr_t)binding->yc_at.yc_memory;
    const yc_bool is_in =
        offset - way->is_past < binding->yc_size || (offset == 0 && !way->is_past);
    /* Strings lie end to end, and nothing points past a terminator. */
    if (!is_in || binding->yc_element == &yc_function_part ||
        (binding->yc_element == &yc_string_part && offset == binding->yc_size))
        return 0;
    way->root = binding;
    way->binding = binding;
    follow_memory(way, binding->yc_element, binding->yc_size, (size_t)offset, target);
    return 1;
}

/* Of bindings that overlap, the first that suits the pointer best. */
static void search_bindings(const yc_walk *walk, uintptr_t address, yc_wide_state target,
                            path *way) {
    const yc_binding *best = NULL;
    fit best_fit = NO_FIT;
    for (size_t i = 0; i < walk->archive->yc_binding_count && best_fit != TYPED; i++) {
        const yc_binding *binding = yc_binding_at(walk->archive, i);
        if (follow_binding(way, binding, address, target) && way->quality > best_fit) {
            best = binding;
            best_fit = way->quality;
        }
    }
    if (best && way->root != best)
        follow_binding(way, best, address, target);
}

static void search(yc_walk *walk, const yc_saved_part *pointer, uintptr_t address, path *way) {
    const yc_region *region = yc_region_around(walk, address - way->is_past);
    way->quality = NO_FIT;
    if (region && !region->element)
        search_frames(walk, region, address, pointer->yc_target, way);
    if (way->quality == NO_FIT)
        search_bindings(walk, address, pointer->yc_target, way);
    /* What has a saver, and lies right after an object, is another object. */
    if (way->quality != NO_FIT || !region || !region->element ||
        (way->is_past && pointer->yc_saver))
        return;
    way->root = region;
    way->binding = NULL;
    way->number = (size_t)(region - yc_region_at(walk, walk->first_object));
    follow_memory(way, region->element, region->size, (size_t)(address - (uintptr_t)region->start),
                  pointer->yc_target);
}

/* Nothing is known of its layout but its size, so an offset holds only while that does. A pointer
 * to the whole needs none. */
static void write_offset(yc_writer *out, const path *way, const yc_saved_part *pointer) {
    const size_t offset = way->steps[0].index + way->is_past;
    const size_t size = way->binding->yc_size;
    const yc_bool is_whole = offset == 0 && (pointer->yc_count == 0 || pointer->yc_count == size);
    yc_saved_name name;
    yc_set_name(&name, way->binding->yc_name);
    yc_cbor_write_head(out, CBOR_ARRAY, 2);
    yc_cbor_write_name(out, &name);
    yc_cbor_write_head(out, CBOR_ARRAY, is_whole ? 0 : 3);
    if (!is_whole) {
        yc_cbor_write_head(out, CBOR_UNSIGNED, offset);
        yc_cbor_write_head(out, CBOR_UNSIGNED, size);
        yc_cbor_write_head(out, CBOR_UNSIGNED, pointer->yc_count);
    }
}

static void write_path(yc_writer *out, const path *way, const yc_saved_part *pointer) {
    const yc_bool is_cast = way->quality != TYPED;
    if (way->binding && way->last == &yc_byte_part) {
        write_offset(out, way, pointer);
        return;
    }
    yc_cbor_write_head(out, CBOR_ARRAY,
                       1U + (way->variable != NULL) + way->count + way->is_past + is_cast);
    if (way->binding) {
        yc_saved_name name;
        yc_set_name(&name, way->binding->yc_name);
        yc_cbor_write_name(out, &name);
    } else {
        yc_cbor_write_head(out, way->variable ? CBOR_UNSIGNED : CBOR_NEGATIVE, way->number);
    }
    if (way->variable)
        yc_cbor_write_name(out, &way->variable->yc_name);
    for (unsigned i = 0; i < way->count; i++) {
        if (way->indexes & (1U << i))
            yc_cbor_write_head(out, CBOR_UNSIGNED, way->steps[i].index);
        else
            yc_cbor_write_name(out, &way->steps[i].member->yc_name);
    }
    if (way->is_past)
        yc_cbor_write_byte(out, CBOR_TRUE);
    if (way->quality == INSIDE) {
        yc_cbor_write_head(out, CBOR_ARRAY, 2);
        yc_cbor_write_head(out, CBOR_UNSIGNED, way->offset);
        yc_cbor_write_head(out, CBOR_UNSIGNED, way->last->yc_size);
    } else if (is_cast && way->last->yc_type == YC_BYTE_TYPE) {
        yc_cbor_write_head(out, CBOR_ARRAY, 1);
        yc_cbor_write_head(out, CBOR_UNSIGNED, pointer->yc_count);
    } else if (is_cast) {
        yc_cbor_write_head(out, CBOR_ARRAY, 0);
    }
}

/* The path that the pointer must mean, or null if it may be either. */
static const path *choose(const path *start, const path *end, const yc_saved_part *pointer) {
    if (start->quality == NO_FIT || end->quality == NO_FIT)
        return end->quality == NO_FIT ? start : end;
    if ((start->variable != NULL) != (end->variable != NULL)) /* a frame in bound memory */
        return start->variable ? start : end;
    const yc_bool are_neighbours = start->root != end->root && end->ends_root;
    if (are_neighbours && pointer->yc_target <= YC_BYTE_TYPE)
        return NULL;
    if (start->quality != end->quality)
        return start->quality > end->quality ? start : end;
    return are_neighbours || (end->quality == TYPED && end->ends_array) ? NULL : start;
}

static yc_bool save_object(yc_walk *walk, const yc_saved_part *pointer, const unsigned char *at,
                           unsigned char *object) {
    const size_t index = walk->regions.count;
    if (!yc_reserve(walk, &walk->regions, index + 1))
        return yc_fail_within(walk->archive, "': ");
    walk->extent = pointer->yc_count;
    if (!yc_save_by_saver(walk, pointer, at, index - walk->first_object))
        return 0;
    const size_t size = walk->extent > 0 ? walk->extent : 1;
    const yc_region *inside = yc_region_from(walk, (uintptr_t)object + size - 1);
    if (inside && inside->element && (uintptr_t)inside->start > (uintptr_t)object)
        return yc_fail_value(walk, "holds what an earlier pointer has saved as an object of its "
                                   "own; declare the owner first");
    yc_region *region = yc_region_at(walk, walk->regions.count++);
    region->start = object;
    region->size = size;
    region->element = pointer->yc_inner ? yc_inner_parts(pointer) : &yc_byte_part;
    return 1;
}

yc_bool yc_save_pointer(yc_walk *walk, const yc_saved_part *part, const unsigned char *at) {
    unsigned char *address;
    path start, end;
    if (part->yc_size != sizeof address)
        return yc_fail_value(walk, "is a pointer of a size that can't be saved");
    yc_copy((void *)&address, at, sizeof address);
    if (!address) {
        yc_cbor_write_byte(&walk->out, CBOR_NULL);
        return 1;
    }
    start.is_past = 0;
    end.is_past = 1;
    end.quality = NO_FIT;
    search(walk, part, (uintptr_t)address, &start);
    const yc_bool follows_element = start.quality == TYPED && start.count > 0 &&
                                    (start.indexes & (1U << (start.count - 1))) &&
                                    start.steps[start.count - 1].index > 0;
    if (!follows_element) {
        search(walk, part, (uintptr_t)address, &end);
        if (end.quality == CAST && !end.variable && end.ends_root && !yc_may_follow(part, end.last))
            end.quality = NO_FIT;
    }
    const path *chosen = choose(&start, &end, part);
    if (chosen && chosen->quality == NO_FIT)
        return part->yc_saver ? save_object(walk, part, at, address)
                              : yc_fail_value(walk, "points to memory that is neither bound nor "
                                                    "a variable in the save");
    if (!chosen) {
        yc_cbor_write_head(&walk->out, CBOR_ARRAY, 2);
        write_path(&walk->out, &start, part);
    }
    write_path(&walk->out, chosen ? chosen : &end, part);
    return 1;
}

yc_bool yc_save_function(yc_walk *walk, const unsigned char *at) {
    yc_any_function *function;
    yc_copy((void *)&function, at, sizeof function);
    if (!function) {
        yc_cbor_write_byte(&walk->out, CBOR_NULL);
        return 1;
    }
    for (size_t i = 0; i < walk->archive->yc_binding_count; i++) {
        const yc_binding *binding = yc_binding_at(walk->archive, i);
        if (binding->yc_element == &yc_function_part && binding->yc_at.yc_function == function) {
            yc_saved_name name;
            yc_set_name(&name, binding->yc_name);
            yc_cbor_write_name(&walk->out, &name);
            return 1;
        }
    }
    return yc_fail_value(walk, "points to a function that yc_archive_bind_function has not named");
}
