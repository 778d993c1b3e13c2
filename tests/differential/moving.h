/* With -DMOVES_FRAMES, the driver now and then saves the coroutine, loads it at other addresses,
 * and spoils the old ones. Every global is bound, as bytes.
 *
 * A move is left out where the program couldn't survive one: if a global points into a frame, or a
 * variable still holds the address of one whose life has ended. */
#ifndef MOVING_H
#define MOVING_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <yieldc/archive.h>

enum {
    HOME_SIZE = 1 << 20,
    LARGEST_SAVE = 1 << 22,
    MOVE_ODDS = 8,
    MOST_TRIES = 300,
    SPOILT = 0xA5
};

extern char image_start __asm__("__ehdr_start"),
    data_start __asm__("__data_start"), image_end __asm__("_end");

/* Holds the driven frame, and after it those that are allocated. */
struct home {
    yc_arena arena;
    _Alignas(64) unsigned char bytes[HOME_SIZE];
};

/* On the heap, so that it is not taken for one of the program's globals. */
static struct moving {
    struct home homes[2];
    int now;
    unsigned long long random;
    long tries, moves;
    unsigned char save[LARGEST_SAVE];
} *moving;

static void *settle_in(struct home *home, size_t frame_size) {
    memset(home->bytes, SPOILT, frame_size + home->arena.used);
    yc_set_allocator(yc_arena_init(&home->arena, home->bytes + frame_size, HOME_SIZE - frame_size));
    return home->bytes;
}

static void report_moves(void) {
    fprintf(stderr, "%ld moves\n", moving->moves);
}

static void *first_home(size_t frame_size) {
    moving = calloc(1, sizeof *moving);
    atexit(report_moves);
    return settle_in(moving->homes, frame_size);
}

__attribute__((no_sanitize_address)) static int is_pointed_at(const struct home *home) {
    for (const char *const *word = (const char *const *)&data_start;
         (const char *)(word + 1) <= &image_end; word++)
        if ((size_t)*word - (size_t)home->bytes < HOME_SIZE)
            return 1;
    return 0;
}

static int time_to_move(void) {
    moving->random = (moving->random * 6364136223846793005ULL) + 1442695040888963407ULL;
    const unsigned odds = MOVE_ODDS + (unsigned)moving->tries;
    return (moving->random >> 33U) % odds < 4 && moving->tries++ < MOST_TRIES &&
           !is_pointed_at(&moving->homes[moving->now]);
}

static void open_archive(yc_archive *archive, size_t size) {
    yc_archive_init(archive, moving->save, size);
    yc_archive_bind(archive, "image", &image_start, (size_t)(&image_end - &image_start));
}

static void require_success(int has_worked, const yc_archive *archive) {
    if (!has_worked) {
        fprintf(stderr, "%s\n", yc_archive_error(archive));
        abort();
    }
}

#define MOVE_NOW_AND_THEN(f, frame)                                                                \
    if (time_to_move()) {                                                                          \
        yc_archive archive;                                                                        \
        open_archive(&archive, LARGEST_SAVE);                                                      \
        if (yc_save(f, frame, &archive)) {                                                         \
            settle_in(&moving->homes[moving->now], sizeof *(frame));                               \
            (frame) = settle_in(&moving->homes[moving->now ^= 1], sizeof *(frame));                \
            open_archive(&archive, yc_archive_size(&archive));                                     \
            require_success(yc_load(f, frame, &archive), &archive);                                \
            moving->moves++;                                                                       \
        } else {                                                                                   \
            require_success(!!strstr(yc_archive_error(&archive), "neither bound nor"), &archive);  \
        }                                                                                          \
    }

#endif
