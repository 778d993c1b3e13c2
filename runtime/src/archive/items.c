/* What the functions of YC_SAVE_TYPE write and read with. The first failure stands. */
#include "walk.h"

#define ITEM(type, kind) {YC_NO_NAME, 0, 0, 0, sizeof(type), kind, 0, NULL, 0, NULL, NULL}

static const yc_saved_part signed_item = ITEM(long long, YC_IS_SIGNED);
static const yc_saved_part unsigned_item = ITEM(unsigned long long, YC_IS_UNSIGNED);
static const yc_saved_part double_item = ITEM(double, YC_IS_FLOAT);

/* Null unless a saver of that direction is running, and all is well so far. */
static yc_walk *walk_of(yc_archive *archive, yc_bool is_loading) {
    yc_walk *walk = archive->yc_walk;
    if (archive->yc_error[0] != '\0')
        return NULL;
    if (walk && walk->users && walk->is_loading == is_loading)
        return walk;
    yc_archive_refuse(archive, "only a saver may put, and only a loader may get");
    return NULL;
}

static yc_bool put_number(yc_archive *archive, const yc_saved_part *item, const void *value) {
    yc_walk *walk = walk_of(archive, 0);
    return walk && yc_save_number(walk, item, (const unsigned char *)value);
}

static yc_bool get_number(yc_archive *archive, const yc_saved_part *item, void *value) {
    yc_walk *walk = walk_of(archive, 1);
    yc_zero(value, item->yc_size);
    return walk && yc_load_number(walk, item, (unsigned char *)value);
}

yc_bool yc_archive_put_int(yc_archive *archive, long long value) {
    return put_number(archive, &signed_item, &value);
}

yc_bool yc_archive_put_unsigned(yc_archive *archive, unsigned long long value) {
    return put_number(archive, &unsigned_item, &value);
}

yc_bool yc_archive_put_double(yc_archive *archive, double value) {
    return put_number(archive, &double_item, &value);
}

yc_bool yc_archive_put_bytes(yc_archive *archive, const void *bytes, size_t size) {
    yc_walk *walk = walk_of(archive, 0);
    if (walk) {
        yc_cbor_write_head(&walk->out, CBOR_BYTES, size);
        yc_cbor_write_raw(&walk->out, bytes, size);
    }
    return walk != NULL;
}

yc_bool yc_archive_put_pointer(yc_archive *archive, const void *pointer) {
    yc_walk *walk = walk_of(archive, 0);
    return walk && yc_save_pointer(walk, &yc_void_pointer_part, (const unsigned char *)&pointer);
}

yc_bool yc_archive_get_int(yc_archive *archive, long long *value) {
    return get_number(archive, &signed_item, value);
}

yc_bool yc_archive_get_unsigned(yc_archive *archive, unsigned long long *value) {
    return get_number(archive, &unsigned_item, value);
}

yc_bool yc_archive_get_double(yc_archive *archive, double *value) {
    return get_number(archive, &double_item, value);
}

yc_bool yc_archive_get_bytes(yc_archive *archive, const void **bytes, size_t *size) {
    yc_walk *walk = walk_of(archive, 1);
    yc_saved_name string = {"", 0};
    const yc_bool is_read =
        walk && (yc_cbor_read_string(&walk->in, CBOR_BYTES, &string) || yc_fail_type(walk));
    *bytes = string.yc_text;
    *size = string.yc_length;
    return is_read;
}

yc_bool yc_archive_get_pointer(yc_archive *archive, void **pointer) {
    yc_walk *walk = walk_of(archive, 1);
    *pointer = NULL;
    return walk && yc_load_pointer(walk, &yc_void_pointer_part, (unsigned char *)pointer);
}

void yc_archive_set_extent(yc_archive *archive, size_t size) {
    if (archive->yc_walk)
        archive->yc_walk->extent = size;
}
