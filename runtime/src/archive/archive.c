/* An archive's settings and bindings. */
#include "walk.h"

#define LEAF(type, size, kind)                                                                     \
    {YC_NO_NAME, 0, type, 0, size, kind, YC_VOID_TYPE, NULL, 0, NULL, NULL}

const yc_saved_part yc_byte_part = LEAF(YC_BYTE_TYPE, 1, YC_IS_OPAQUE);
const yc_saved_part yc_string_part = LEAF(YC_BYTE_TYPE, 1, YC_IS_CHAR);
const yc_saved_part yc_function_part = LEAF(YC_VOID_TYPE, 0, YC_IS_OPAQUE);
const yc_saved_part yc_void_pointer_part = LEAF(YC_VOID_TYPE, sizeof(void *), YC_IS_POINTER);

const unsigned char yc_archive_magic[YC_MAGIC_SIZE] = {
    0xD9, 0xD9, 0xF7, CBOR_ARRAY | 5, CBOR_TEXT | 6, 'y', 'i', 'e', 'l', 'd', 'c'};
const yc_saved_name yc_closed_key = YC_SAVED_NAME("<closed>");

void yc_archive_init(yc_archive *archive, const void *buffer, size_t size) {
    const uint32_t usual_limit = (uint32_t)256 << 20U;
    archive->yc_buffer = buffer;
    archive->yc_capacity = buffer ? size : 0;
    archive->yc_size = archive->yc_needed = 0;
    archive->yc_memory_limit = sizeof(size_t) < 4 ? SIZE_MAX / 2 : (size_t)usual_limit;
    archive->yc_own_allocator = NULL;
    archive->yc_walk = NULL;
    archive->yc_ignores_checksum = archive->yc_lost_binding = 0;
    archive->yc_binding_count = 0;
    archive->yc_binding_room = YC_ARCHIVE_BINDINGS;
    archive->yc_more_bindings = NULL;
    archive->yc_error[0] = '\0';
}

void yc_archive_add_room(yc_archive *archive, yc_binding *room, size_t count) {
    if (archive->yc_binding_count > YC_ARCHIVE_BINDINGS) {
        archive->yc_lost_binding = 1;
        yc_fail(archive, "yc_archive_add_room was called while earlier room was in use");
        return;
    }
    archive->yc_more_bindings = room;
    archive->yc_binding_room = YC_ARCHIVE_BINDINGS + count;
}

yc_binding *yc_binding_named(yc_archive *archive, const yc_saved_name *name) {
    for (size_t i = 0; i < archive->yc_binding_count; i++) {
        yc_binding *binding = yc_binding_at(archive, i);
        const char *text = binding->yc_name;
        size_t same = 0;
        while (same < name->yc_length && text[same] != '\0' && text[same] == name->yc_text[same])
            same++;
        if (same == name->yc_length && text[same] == '\0')
            return binding;
    }
    return NULL;
}

static yc_binding *add_binding(yc_archive *archive, const char *name,
                               const yc_saved_part *element) {
    yc_saved_name key;
    yc_set_name(&key, name);
    yc_binding *binding = yc_binding_named(archive, &key);
    if (!binding && archive->yc_binding_count == archive->yc_binding_room) {
        archive->yc_lost_binding = 1;
        yc_fail(archive, "there is no room to bind '%s'; give more with yc_archive_add_room", name);
        return NULL;
    }
    if (!binding)
        binding = yc_binding_at(archive, archive->yc_binding_count++);
    binding->yc_name = name;
    binding->yc_element = element;
    binding->yc_size = 0;
    return binding;
}

yc_bool yc_archive_bind_as(yc_archive *archive, const char *name, const volatile void *memory,
                           size_t size, const yc_saved_part *element) {
    yc_binding *binding = add_binding(archive, name, element);
    if (binding) {
        binding->yc_at.yc_memory = memory;
        binding->yc_size = memory ? size : 0;
    }
    return binding != NULL;
}

yc_bool yc_archive_bind(yc_archive *archive, const char *name, const volatile void *memory,
                        size_t size) {
    return yc_archive_bind_as(archive, name, memory, size, &yc_byte_part);
}

yc_bool yc_archive_bind_string(yc_archive *archive, const char *name, const char *text) {
    yc_saved_name string;
    yc_set_name(&string, text ? text : "");
    return yc_archive_bind_as(archive, name, text, string.yc_length + 1, &yc_string_part);
}

yc_bool yc_archive_bind_any_function(yc_archive *archive, const char *name,
                                     yc_any_function *function) {
    yc_binding *binding = add_binding(archive, name, &yc_function_part);
    if (binding)
        binding->yc_at.yc_function = function;
    return binding != NULL;
}

void yc_archive_set_allocator(yc_archive *archive, const yc_allocator *allocator) {
    archive->yc_own_allocator = allocator;
}

void yc_archive_limit_memory(yc_archive *archive, size_t bytes) {
    archive->yc_memory_limit = bytes;
}

void yc_archive_ignore_checksum(yc_archive *archive) {
    archive->yc_ignores_checksum = 1;
}

size_t yc_archive_size(const yc_archive *archive) {
    return archive->yc_size;
}

size_t yc_archive_needed(const yc_archive *archive) {
    return archive->yc_needed;
}

const char *yc_archive_error(const yc_archive *archive) {
    return archive->yc_error;
}
