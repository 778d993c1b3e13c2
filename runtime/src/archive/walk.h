/* What a save and a load have in common. docs/saving.md has the format.
 *
 * Each first lists the calls that are under way, and then visits their variables, so a pointer
 * finds its target in any of them. A call's callees are appended to the list when its turn comes,
 * which takes no recursion at any depth:
 *
 *     calls:  0 quest   1 talk (embedded in 0)   2 answer (allocated by 1)
 *
 * The lists start on the stack, and move to the allocator if they outgrow that.
 *
 * This layer calls no library, and assigns no struct, since that may call memcpy. */
#ifndef YIELDC_ARCHIVE_WALK_H
#define YIELDC_ARCHIVE_WALK_H

#include "cbor.h"

#define YC_NO_INDEX SIZE_MAX

enum {
    YC_FORMAT_VERSION = 1,
    YC_CHECKSUM_SIZE = 5, /* with its head */
    YC_LISTED_ON_STACK = sizeof(void *) < 4 ? 6 : 24,
    /* A save or a frame of this size is made in one pass, with a copy on the stack. */
    YC_COPIED_ON_STACK = sizeof(void *) < 4 ? 32 : 64 * sizeof(void *)
};

enum { YC_PLACE_START, YC_PLACE_END, YC_PLACE_DESTROYED, YC_FIRST_WAIT };
/* A save has the first three as false, true and null, which CBOR numbers in that order. */

/* The tag that marks CBOR, an array of five, and "yieldc". */
enum { YC_MAGIC_SIZE = 11, YC_MAGIC_COUNT_AT = 3 };
extern const unsigned char yc_archive_magic[YC_MAGIC_SIZE];
extern const yc_saved_name yc_closed_key;

typedef struct yc_listed_call {
    const yc_saved_callee *as; /* how its caller holds it */
    size_t caller, first_callee, callee_count;
    const yc_saved_frame *table; /* for a race or a yc_await, these three are its caller's */
    const yc_saved_place *place;
    unsigned char *frame;
    union {
        size_t next_block; /* saving: the region of the next frame in its chain, if any */
        struct {
            yc_chain *chain;
            void *innermost; /* the allocated frame that it is or lies in, if any */
        } loading;
        yc_race_state race;
        unsigned long long nanoseconds; /* that are left of a yc_await */
    } in;
} yc_listed_call;

/* Memory that pointers may point into, other than bindings. A save lists the driven frame, the
 * allocated ones, and then the user's objects. A load lists only the objects. */
typedef struct yc_region {
    unsigned char *start;
    size_t size;
    const yc_saved_part *element; /* null for a frame */
    size_t call;                  /* of a frame */
    size_t side[2];               /* its children in a tree by address: lower, higher */
} yc_region;

/* A user's value that a failed load has to release. */
typedef struct yc_loaded_value {
    void *value;
    const yc_saver *saver;
} yc_loaded_value;

typedef struct yc_list {
    void *items;
    size_t count, room, item_size;
    const yc_allocator *allocator; /* null while it is on the stack */
} yc_list;

struct yc_archive_heap {
    const yc_allocator *(*allocator)(void);
    void *(*push)(yc_chain *chain, const yc_type *type);
    void (*pop)(yc_chain *chain, void *result);
};

typedef struct yc_walk {
    yc_archive *archive;
    const struct yc_archive_heap *heap; /* null until a table names it */
    size_t memory_left;
    yc_list calls, regions, loaded;
    size_t first_object;         /* among the regions */
    size_t tree_root, tree_size; /* the first regions are in the tree */

    yc_writer out;
    yc_reader in;
    yc_bool is_loading;
    yc_bool only_checks; /* a load that writes nothing */
    yc_bool met_saver;   /* which ends such a check */

    const yc_listed_call *call;    /* that is being visited */
    const yc_saved_part *variable; /* likewise */
    const yc_saved_part *users;    /* the part whose saver is running, or null */
    size_t extent;                 /* of its object */
} yc_walk;

YC_STATIC yc_listed_call *yc_call_at(const yc_walk *walk, size_t index) {
    return (yc_listed_call *)walk->calls.items + index;
}

YC_STATIC yc_region *yc_region_at(const yc_walk *walk, size_t index) {
    return (yc_region *)walk->regions.items + index;
}

YC_STATIC yc_bool yc_is_driven(const yc_listed_call *call) {
    return call->as->yc_kind == YC_CALLEE_DRIVEN;
}

YC_STATIC yc_bool yc_has_frame(const yc_listed_call *call) {
    return call->as->yc_kind < YC_CALLEE_RACE;
}

YC_STATIC unsigned yc_arms_under_way(const yc_listed_call *race) {
    return race->in.race.started & race->in.race.unfinished;
}

YC_STATIC size_t yc_variable_count(const yc_listed_call *call) {
    return yc_has_frame(call) ? call->place->yc_variable_count : 0;
}

/* The chain that starts with this call, or null. */
YC_STATIC yc_chain *yc_own_chain(const yc_listed_call *call, const yc_listed_call *caller) {
    const size_t offset =
        yc_is_driven(call) ? call->table->yc_chain_offset : call->as->yc_chain_offset;
    unsigned char *holder = yc_is_driven(call) ? call->frame : caller->frame;
    void *chain = offset != 0 ? holder + offset : NULL;
    return (yc_chain *)chain;
}

YC_STATIC const yc_saved_part *yc_inner_parts(const yc_saved_part *part) {
    return (const yc_saved_part *)part->yc_inner;
}

YC_STATIC const yc_saved_part *yc_variable_at(const yc_listed_call *call, size_t index) {
    return &call->table->yc_variables[call->place->yc_variables[index] & YC_POSITION];
}

/* In archive.c. */
extern const yc_saved_part yc_byte_part, yc_string_part, yc_function_part, yc_void_pointer_part;

YC_STATIC yc_binding *yc_binding_at(yc_archive *archive, size_t index) {
    return index < YC_ARCHIVE_BINDINGS ? &archive->yc_bindings[index]
                                       : &archive->yc_more_bindings[index - YC_ARCHIVE_BINDINGS];
}
yc_binding *yc_binding_named(yc_archive *archive, const yc_saved_name *name); /* or null */

/* In lists.c. */

/* False if the archive is unusable. Otherwise it lists the driven frame, and needs a yc_end_walk.
 */
yc_bool yc_begin_walk(yc_walk *walk, yc_archive *archive, const yc_saved_callee *root,
                      yc_listed_call *calls, yc_region *regions);
void yc_end_walk(yc_walk *walk);
yc_bool yc_grow_list(yc_walk *walk, yc_list *list, size_t room);
YC_STATIC yc_bool yc_reserve(yc_walk *walk, yc_list *list, size_t room) {
    return room <= list->room || yc_grow_list(walk, list, room);
}
/* Counts them against the limit of a load. */
yc_bool yc_spend_memory(yc_walk *walk, size_t bytes);
/* Appends the callees of a call whose place is known. */
yc_bool yc_list_callees(yc_walk *walk, size_t index);
/* The region that starts at this byte or the nearest below it; or null. */
const yc_region *yc_region_from(yc_walk *walk, uintptr_t address);

/* The region that holds this byte, or null. */
YC_STATIC const yc_region *yc_region_around(yc_walk *walk, uintptr_t address) {
    const yc_region *found = yc_region_at(walk, 0);
    if (address - (uintptr_t)found->start >= found->size && walk->regions.count > 1)
        found = yc_region_from(walk, address);
    return found && address - (uintptr_t)found->start < found->size ? found : NULL;
}

/* In waits.c, for a call that has no frame. */
yc_bool yc_find_waiting(yc_walk *walk, yc_listed_call *call);
void yc_write_waiting(yc_writer *out, const yc_listed_call *call);
yc_bool yc_read_waiting(yc_walk *walk, yc_listed_call *call, const yc_saved_name *name);
void yc_start_waiting(const yc_listed_call *call);

/* In errors.c. A failure says what is wrong, and each level on the way out puts where it was in
 * front. All give false. A format has %s, %n for a yc_saved_name and %z for a size_t. */
yc_bool yc_fail(yc_archive *archive, const char *format, ...);
yc_bool yc_fail_within(yc_archive *archive, const char *format, ...);
/* Completes "'name' (line 3) ...". */
yc_bool yc_fail_value(yc_walk *walk, const char *format, ...);
yc_bool yc_fail_type(yc_walk *walk);
yc_bool yc_fail_range(yc_walk *walk);
/* Puts the coroutine and its line in front. */
yc_bool yc_fail_in_call(yc_walk *walk, const yc_listed_call *call);

/* Numbers of 1, 2, 4 or 8 bytes, at any alignment. */
YC_STATIC uint64_t yc_fetch_number(const void *at, size_t size) {
    uint64_t eight;
    uint32_t four;
    uint16_t two;
    if (size == 4)
        return yc_copy(&four, at, sizeof four), four;
    if (size == 8)
        return yc_copy(&eight, at, sizeof eight), eight;
    if (size == 2)
        return yc_copy(&two, at, sizeof two), two;
    return *(const unsigned char *)at;
}

YC_STATIC void yc_store_number(void *at, size_t size, uint64_t eight) {
    const uint32_t four = (uint32_t)eight;
    const uint16_t two = (uint16_t)eight;
    if (size == 4)
        yc_copy(at, &four, sizeof four);
    else if (size == 8)
        yc_copy(at, &eight, sizeof eight);
    else if (size == 2)
        yc_copy(at, &two, sizeof two);
    else
        *(unsigned char *)at = (unsigned char)eight;
}

YC_STATIC yc_bool yc_is_number_size(size_t size) {
    return size == 4 || size == 8 || size == 1 || size == 2;
}

YC_STATIC yc_bool yc_has_sign(const yc_saved_part *part) {
    return part->yc_kind == YC_IS_SIGNED || part->yc_kind == YC_IS_SIGNED_ENUM;
}

/* The rest are in save_*.c and load_*.c. `at` is the part's own address, or for a bit-field that of
 * its struct. */
yc_bool yc_save_variables(yc_walk *walk, const yc_listed_call *call);
yc_bool yc_save_number(yc_walk *walk, const yc_saved_part *part, const unsigned char *at);
yc_bool yc_save_by_saver(yc_walk *walk, const yc_saved_part *part, const unsigned char *at,
                         size_t object);
yc_bool yc_save_pointer(yc_walk *walk, const yc_saved_part *part, const unsigned char *at);
yc_bool yc_save_function(yc_walk *walk, const unsigned char *at);

yc_bool yc_load_variables(yc_walk *walk, const yc_listed_call *call);
yc_bool yc_load_number(yc_walk *walk, const yc_saved_part *part, unsigned char *at);
yc_bool yc_load_by_saver(yc_walk *walk, const yc_saved_part *part, unsigned char *at);
yc_bool yc_load_pointer(yc_walk *walk, const yc_saved_part *part, unsigned char *at);
yc_bool yc_load_function(yc_walk *walk, unsigned char *at);

/* Whether a pointer of another type than `last` may mean the end of the binding or the object that
 * ends with that. Otherwise it means whatever happens to lie behind. */
YC_STATIC yc_bool yc_may_follow(const yc_saved_part *pointer, const yc_saved_part *last) {
    return pointer->yc_target == YC_BYTE_TYPE ||
           (!pointer->yc_saver &&
            (pointer->yc_target == YC_VOID_TYPE || last->yc_type == YC_BYTE_TYPE));
}

/* A binding or an object as an array, of bytes if its size is no multiple of its element's. */
YC_STATIC void yc_describe_memory(yc_saved_part *array, const yc_saved_part *element, size_t size) {
    const size_t each = element->yc_size;
    array->yc_kind = YC_IS_ARRAY;
    array->yc_type = ~(yc_wide_state)0;
    array->yc_size = size;
    array->yc_inner = each == size || (each != 0 && size % each == 0) ? element : &yc_byte_part;
}

#endif
