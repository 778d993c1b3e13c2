#include "harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { RUBBISH = 0xA5, MESSAGES = 4, MOST_BLOCKS = 4096 };

long blocks_in_use;
long allocations_left = -1;

static unsigned long long trace; /* a hash of the values and the cleanups so far */
static void *blocks[MOST_BLOCKS];
static const char *subject = "";
static yc_archive archive;

void give_up(int line, const char *what) {
    fprintf(stderr, "%s, line %d: not so: %s\n%s\n", subject, line, what,
            yc_archive_error(&archive));
    abort();
}

void note_cleanup(int value) {
    trace = (trace * 31) + (unsigned)value + 1;
}

void *take_memory(size_t size) {
    if (allocations_left-- == 0)
        return NULL;
    REQUIRE(blocks_in_use < MOST_BLOCKS);
    void *block = blocks[blocks_in_use++] = malloc(size);
    return memset(block, RUBBISH, size);
}

void give_memory(void *block) {
    long index = --blocks_in_use;
    while (index >= 0 && blocks[index] != block)
        index--;
    REQUIRE(index >= 0);
    blocks[index] = blocks[blocks_in_use];
    free(block);
}

static void *allocate(void *context, size_t size, size_t align) {
    (void)context, (void)align;
    return take_memory(size);
}

static void release(void *context, void *block, size_t size) {
    (void)context, (void)size;
    give_memory(block);
}

void use_counting_allocator(void) {
    static const yc_allocator counting = {allocate, release, NULL};
    yc_set_allocator(&counting);
}

static void *new_frame(const struct specimen *specimen) {
    return memset(malloc(specimen->size), RUBBISH, specimen->size);
}

static void open_archive(const void *bytes, size_t size) {
    yc_archive_init(&archive, bytes, size);
    bind_specimens(&archive);
}

/* A message is sent a step before it is needed, so that saves hold one. */
static yc_bool step(yc_handle handle, int number) {
    long long value = 0;
    const yc_status status = yc_handle_next(handle, &value);
    const struct message message = message_for(number / 2 % 6);
    trace = (trace * 31) + (unsigned long long)value + (unsigned)status;
    if (number < 2 * MESSAGES)
        yc_handle_send(handle, &message);
    else
        yc_handle_close(handle);
    REQUIRE(status >= YC_DONE);
    return status != YC_DONE;
}

static void *run_for(const struct specimen *specimen, int steps) {
    void *frame = new_frame(specimen);
    specimen->start(frame);
    for (int number = 0; number < steps; number++)
        step(specimen->handle(frame), number);
    return frame;
}

static unsigned long long finish(const struct save *save, void *frame, yc_bool is_cancelled) {
    const yc_handle handle = save->specimen->handle(frame);
    long long result = 0;
    trace = 0;
    if (!is_cancelled) {
        for (int number = save->steps; step(handle, number);)
            number++;
        yc_handle_result(handle, &result);
    }
    yc_handle_destroy(handle);
    free(frame);
    return trace + (unsigned long long)result;
}

void for_each_save(void (*visit)(const struct save *save)) {
    static struct save save;
    for (const struct specimen *const *each = specimens; *each; each++) {
        void *frame = run_for(*each, 0);
        save.specimen = *each;
        save.steps = 0;
        for (yc_bool goes_on = 1;; goes_on = step((*each)->handle(frame), save.steps++)) {
            subject = (*each)->name;
            open_archive(save.bytes, sizeof save.bytes);
            REQUIRE((*each)->save(frame, &archive));
            save.size = yc_archive_size(&archive);
            visit(&save);
            if (!goes_on)
                break;
        }
        finish(&save, frame, 1);
    }
}

void check_save(const struct save *save) {
    static unsigned char again[LARGEST_SAVE];
    const struct specimen *specimen = save->specimen;
    const long blocks_before = blocks_in_use;
    subject = specimen->name;
    for (int is_cancelled = 0; is_cancelled < 2; is_cancelled++) {
        void *copy = new_frame(specimen);
        open_archive(save->bytes, save->size);
        REQUIRE(specimen->load(copy, &archive));
        open_archive(again, sizeof again);
        REQUIRE(specimen->save(copy, &archive));
        REQUIRE(yc_archive_size(&archive) == save->size);
        REQUIRE(memcmp(again, save->bytes, save->size) == 0);
        const unsigned long long expected =
            finish(save, run_for(specimen, save->steps), is_cancelled);
        REQUIRE(finish(save, copy, is_cancelled) == expected);
    }
    REQUIRE(blocks_in_use == blocks_before);
}

const char *try_to_load(const struct specimen *specimen, const unsigned char *bytes, size_t size,
                        yc_bool checks_sum) {
    static unsigned char again[4 * LARGEST_SAVE];
    const long blocks_before = blocks_in_use;
    unsigned char *frame = new_frame(specimen);
    unsigned char *exact = memcpy(malloc(size + (size == 0)), bytes, size); /* for ASan */
    subject = specimen->name;
    open_archive(exact, size);
    yc_archive_limit_memory(&archive, (size_t)100 * 1000);
    if (!checks_sum)
        yc_archive_ignore_checksum(&archive);
    const yc_bool is_loaded = specimen->load(frame, &archive);
    free(exact);
    if (is_loaded) {
        /* To save it again shows that each pointer is inside known memory. Its values may be any,
         * so none of its code is run, and its memory is simply taken back. */
        allocations_left = -1;
        open_archive(again, sizeof again);
        REQUIRE(specimen->save(frame, &archive));
        while (blocks_in_use > blocks_before)
            give_memory(blocks[blocks_in_use - 1]);
    }
    REQUIRE(blocks_in_use == blocks_before);
    for (size_t i = 0; i < specimen->size && !is_loaded; i++)
        REQUIRE(frame[i] == RUBBISH);
    free(frame);
    REQUIRE(is_loaded == (*yc_archive_error(&archive) == '\0'));
    return is_loaded ? NULL : yc_archive_error(&archive);
}
