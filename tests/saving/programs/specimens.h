/* The specimens without their types, for the programs that save, load and damage them. */
#ifndef SPECIMENS_H
#define SPECIMENS_H

#include <yieldc/archive.h>

struct message {
    int number;
    const char *text;
};

struct specimen {
    const char *name;
    size_t size;
    void (*start)(void *frame);
    yc_handle (*handle)(void *frame);
    yc_bool (*save)(const void *frame, yc_archive *archive);
    yc_bool (*load)(void *frame, yc_archive *archive);
};

#define SPECIMEN(f)                                                                                \
    static void start_##f(void *frame) {                                                           \
        yc_init(f, frame, 1);                                                                      \
    }                                                                                              \
    static yc_handle handle_##f(void *frame) {                                                     \
        return yc_handle_of(f, frame);                                                             \
    }                                                                                              \
    static yc_bool save_##f(const void *frame, yc_archive *archive) {                              \
        return yc_save(f, frame, archive);                                                         \
    }                                                                                              \
    static yc_bool load_##f(void *frame, yc_archive *archive) {                                    \
        return yc_load(f, frame, archive);                                                         \
    }                                                                                              \
    static const struct specimen f##_specimen = {                                                  \
        #f, sizeof(yc_frame(f)), start_##f, handle_##f, save_##f, load_##f};

extern const struct specimen *const specimens[]; /* ends with a null */
void bind_specimens(yc_archive *archive);
struct message message_for(int number); /* from 0 to 5 */

YC_GENERATOR(long long) int prototype_only(int *counter);

/* In harness.c. */
void note_cleanup(int value);
void *take_memory(size_t size);
void give_memory(void *block);

#endif
