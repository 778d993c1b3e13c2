/* Saves a suspended C coroutine as bytes, and loads it in another process or a later version.
 *
 *     yc_archive archive;
 *     yc_archive_init(&archive, buffer, sizeof buffer);
 *     yc_archive_bind(&archive, "world", &world, sizeof world);
 *     if (!yc_save(quest, &frame, &archive))
 *         puts(yc_archive_error(&archive));
 *
 * A file that includes this header also lets other files save its external coroutines. */
#ifndef YIELDC_ARCHIVE_H
#define YIELDC_ARCHIVE_H

#include "../yieldc.h"
#include "detail/tables.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    YC_ARCHIVE_BINDINGS = sizeof(void *) < 4 ? 4 : 16,
    YC_ARCHIVE_ERROR_SIZE = sizeof(void *) < 4 ? 128 : 320
};

/* The members of these two are the runtime's. */
typedef struct yc_binding {
    const char *yc_name;
    union {
        const volatile void *yc_memory;
        yc_any_function *yc_function;
    } yc_at;
    size_t yc_size;
    const yc_saved_part *yc_element;
} yc_binding;

struct yc_archive {
    const void *yc_buffer;
    size_t yc_capacity, yc_size, yc_needed, yc_memory_limit;
    const yc_allocator *yc_own_allocator;
    struct yc_walk *yc_walk; /* the save or load that is under way */
    yc_bool yc_ignores_checksum, yc_lost_binding;
    size_t yc_binding_count, yc_binding_room;
    yc_binding *yc_more_bindings;
    yc_binding yc_bindings[YC_ARCHIVE_BINDINGS];
    char yc_error[YC_ARCHIVE_ERROR_SIZE];
};

/* To save, the buffer is room to write in. To load, it is exactly the bytes of one save. */
void yc_archive_init(yc_archive *archive, const void *buffer, size_t size) YC_ONLY_KEEPS(2);

/* These name what pointers in a frame may point to. Only the name is saved, and it must outlive the
 * archive. To bind a name again replaces it. Without room they give false, and so do yc_save and
 * yc_load from then on. */
yc_bool yc_archive_bind(yc_archive *archive, const char *name, const volatile void *memory,
                        size_t size) YC_ONLY_KEEPS(3);
yc_bool yc_archive_bind_string(yc_archive *archive, const char *name, const char *text);
#define yc_archive_bind_function(archive, name, function)                                          \
    yc_archive_bind_any_function(archive, name, (yc_any_function *)(function))
/* Room for `count` bindings beyond YC_ARCHIVE_BINDINGS. Give it before you bind that many. */
void yc_archive_add_room(yc_archive *archive, yc_binding *room, size_t count);

/* Takes the place of the process's allocator, and a coroutine that is loaded keeps it as if by
 * yc_handle_set_allocator. */
void yc_archive_set_allocator(yc_archive *archive, const yc_allocator *allocator);
/* The most that a load may take from the allocator: 256 MiB, or half the address space if less. */
void yc_archive_limit_memory(yc_archive *archive, size_t bytes);
/* For fuzzing. */
void yc_archive_ignore_checksum(yc_archive *archive);

/* The bytes of the last save or load that succeeded, or 0. */
size_t yc_archive_size(const yc_archive *archive);
/* The room that the last save needed, also if it failed for lack of it. */
size_t yc_archive_needed(const yc_archive *archive);
/* Why the last call failed, or "". */
const char *yc_archive_error(const yc_archive *archive);
/* The size of the save that starts these bytes, as in a page of flash; or 0 if there is none. */
size_t yc_archive_measure(const void *bytes, size_t size);

/* At file scope, says how values of a type are saved. `name` stands for the type in the save.
 *
 *     yc_bool save(yc_archive *archive, const void *value);   may run twice in one yc_save
 *     yc_bool load(yc_archive *archive, void *value);         the value starts as zeros
 *     void release(void *value);   or NULL: undoes a load if the rest of yc_load fails
 *
 * If the type is a pointer, they run once for each object that it points to. */
#define YC_SAVE_TYPE(name, type, save, load, release)                                              \
    YC_SAVES(type) static const yc_saver yc_saver_of_##name YC_UNUSED = {#name, save, load, release}

/* For those functions. Each `get` takes what the same `put` wrote, in the same order. */
yc_bool yc_archive_put_int(yc_archive *archive, long long value);
yc_bool yc_archive_put_unsigned(yc_archive *archive, unsigned long long value);
yc_bool yc_archive_put_double(yc_archive *archive, double value);
yc_bool yc_archive_put_bytes(yc_archive *archive, const void *bytes, size_t size);
yc_bool yc_archive_put_pointer(yc_archive *archive, const void *pointer);
yc_bool yc_archive_get_int(yc_archive *archive, long long *value);
yc_bool yc_archive_get_unsigned(yc_archive *archive, unsigned long long *value);
yc_bool yc_archive_get_double(yc_archive *archive, double *value);
/* Points into the archive's buffer. */
yc_bool yc_archive_get_bytes(yc_archive *archive, const void **bytes, size_t *size);
yc_bool yc_archive_get_pointer(yc_archive *archive, void **pointer);
/* Says that the object is an array of this many bytes, so that other pointers may point into it. */
void yc_archive_set_extent(yc_archive *archive, size_t size);
/* Gives false, with this reason in the error. */
yc_bool yc_archive_refuse(yc_archive *archive, const char *reason);

/* What the forms call. yieldc turns a yc_archive_bind of typed memory into yc_archive_bind_as. */
yc_bool yc_archive_save(const yc_saved_frame *table, const void *frame, yc_archive *archive);
yc_bool yc_archive_load(const yc_saved_frame *table, void *frame, yc_archive *archive)
    YC_ONLY_KEEPS(2);
yc_bool yc_archive_bind_as(yc_archive *archive, const char *name, const volatile void *memory,
                           size_t size, const yc_saved_part *element) YC_ONLY_KEEPS(3);
yc_bool yc_archive_bind_any_function(yc_archive *archive, const char *name,
                                     yc_any_function *function);

#ifdef __cplusplus
}
#endif

#include "detail/save_forms.h"

#endif
