/* What a save or a load refuses, and how far each goes. It prints each error. */
#include <complex.h>
#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <yieldc/archive.h>

#define REQUIRE(condition) ((condition) ? (void)0 : give_up(__LINE__))

enum { DEPTH = 100000 };

static unsigned char bytes[DEPTH * 128];
static yc_archive archive;

static void give_up(int line) {
    printf("line %d fails: %s\n", line, yc_archive_error(&archive));
    exit(EXIT_FAILURE);
}

static void refused(yc_bool has_worked) {
    REQUIRE(!has_worked);
    puts(yc_archive_error(&archive));
}

YC_COROUTINE static int holder(const int *pointer, int (*function)(int)) {
    struct {
        const int *slots[2];
    } bag = {{NULL, pointer}};
    yc_yield();
    return *bag.slots[1] + (function != NULL);
}

static void refusals_change_nothing(void) {
    int stray = 0;
    yc_frame(holder) frame;
    yc_init(holder, &frame, &stray, abs);
    yc_resume(holder, &frame);
    memset(bytes, 1, 200);
    yc_archive_init(&archive, bytes, 20);
    refused(yc_save(holder, &frame, &archive));
    yc_archive_bind_function(&archive, "abs", abs);
    refused(yc_save(holder, &frame, &archive));
    yc_archive_bind(&archive, "stray", &stray, sizeof stray);
    refused(yc_save(holder, &frame, &archive));
    const size_t size = yc_archive_needed(&archive);
    REQUIRE(yc_archive_size(&archive) == 0 && !memchr(bytes, 0xD9, 200));

    yc_archive_init(&archive, bytes, size);
    yc_archive_bind_function(&archive, "abs", abs);
    yc_archive_bind(&archive, "stray", &stray, sizeof stray);
    REQUIRE(yc_save(holder, &frame, &archive) && yc_archive_size(&archive) == size);
    REQUIRE(bytes[size] == 1 && *yc_archive_error(&archive) == '\0');
    yc_archive_bind(&archive, "stray", &stray, 0);
    refused(yc_load(holder, &frame, &archive));
    yc_archive_init(&archive, bytes, size);
    refused(yc_load(holder, &frame, &archive));
    yc_archive_init(&archive, bytes, size - 1);
    refused(yc_load(holder, &frame, &archive));
    bytes[size / 2] ^= 1;
    yc_archive_init(&archive, bytes, size);
    refused(yc_load(holder, &frame, &archive));
    yc_archive_init(&archive, "GIF89a", 6);
    refused(yc_load(holder, &frame, &archive));
}

static void neighbours_are_not_guessed(void) {
    static int rows[3][2];
    yc_frame(holder) frame;
    yc_init(holder, &frame, rows[1], NULL);
    yc_archive_init(&archive, bytes, sizeof bytes);
    yc_archive_bind(&archive, "first", rows[0], sizeof rows[0]);
    yc_archive_bind(&archive, "second", rows[1], sizeof rows[1]);
    REQUIRE(yc_save(holder, &frame, &archive));
    yc_archive_init(&archive, bytes, yc_archive_size(&archive));
    yc_archive_bind(&archive, "first", rows[1], sizeof rows[1]);
    yc_archive_bind(&archive, "second", rows[2], sizeof rows[2]);
    REQUIRE(yc_load(holder, &frame, &archive));
    yc_archive_bind(&archive, "first", rows[0], sizeof rows[0]);
    refused(yc_load(holder, &frame, &archive));
}

static void many_bindings(void) {
    static const char names[] = "abcdefghijklmnopqrstuvwxyz";
    static int cells[2 * sizeof names];
    yc_binding room[sizeof names];
    yc_frame(holder) frame;
    yc_init(holder, &frame, &cells[50], NULL);
    for (int has_room = 0; has_room < 2; has_room++) {
        yc_archive_init(&archive, bytes, sizeof bytes);
        if (has_room)
            yc_archive_add_room(&archive, room, sizeof names);
        for (size_t i = 0; names[i]; i++)
            yc_archive_bind(&archive, &names[i], &cells[2 * i], sizeof *cells);
        has_room ? REQUIRE(yc_save(holder, &frame, &archive))
                 : refused(yc_save(holder, &frame, &archive));
    }
}

/* Each level points into one far above it, chosen at random. */
static int *levels[DEPTH + 1];

YC_COROUTINE static long long deep(int depth) {
    int own = depth;
    levels[depth] = &own;
    const int *above = levels[(depth * 2654435761ULL >> 7U) % (unsigned)(depth + 1)];
    if (depth == DEPTH)
        yc_yield();
    const long long below = depth < DEPTH ? deep(depth + 1) : 0;
    return below + *above;
}

static void any_depth(void) {
    yc_frame(deep) frame, copy;
    long long expected = 0, result = 1;
    yc_init(deep, &frame, 0);
    yc_resume(deep, &frame);
    yc_archive_init(&archive, bytes, sizeof bytes);
    REQUIRE(yc_save(deep, &frame, &archive));
    yc_resume(deep, &frame);
    yc_result(deep, &frame, &expected);
    yc_archive_init(&archive, bytes, yc_archive_size(&archive));
    yc_archive_limit_memory(&archive, 7000000);
    refused(yc_load(deep, &copy, &archive));
    yc_archive_limit_memory(&archive, 20000000);
    REQUIRE(yc_load(deep, &copy, &archive) && yc_resume(deep, &copy) == YC_DONE);
    yc_result(deep, &copy, &result);
    REQUIRE(result == expected);
}

YC_COROUTINE static int shallow(int depth) {
    yc_yield();
    return depth > 0 ? shallow(depth - 1) + 1 : 0;
}

static void an_allocator_of_its_own(void) {
    static unsigned char memory[1000];
    yc_arena arena;
    yc_frame(shallow) frame, copy;
    yc_init(shallow, &frame, 5);
    yc_resume(shallow, &frame);
    yc_resume(shallow, &frame);
    yc_archive_init(&archive, bytes, sizeof bytes);
    REQUIRE(yc_save(shallow, &frame, &archive));
    yc_archive_init(&archive, bytes, yc_archive_size(&archive));
    yc_archive_set_allocator(&archive, yc_arena_init(&arena, memory, sizeof memory));
    REQUIRE(yc_load(shallow, &copy, &archive));
    const size_t used = arena.used;
    yc_resume(shallow, &copy);
    REQUIRE(used > 0 && arena.used > used);
    yc_destroy(shallow, &frame);
    yc_destroy(shallow, &copy);
    REQUIRE(arena.used == 0);
}

__extension__ typedef __int128 huge;

YC_COROUTINE static int wide(long double third, huge big, double complex root) {
    yc_yield();
    return third == 1.0L / 3 && big == -((huge)1 << 100) && root == 1 + (2 * I);
}

static void wide_numbers(void) {
    yc_frame(wide) frame, copy;
    int is_same = 0;
    yc_init(wide, &frame, 1.0L / 3, -((huge)1 << 100), 1 + (2 * I));
    yc_archive_init(&archive, bytes, sizeof bytes);
    REQUIRE(yc_save(wide, &frame, &archive));
    yc_archive_init(&archive, bytes, yc_archive_size(&archive));
    REQUIRE(yc_load(wide, &copy, &archive));
    while (yc_resume(wide, &copy) != YC_DONE) {
    }
    yc_result(wide, &copy, &is_same);
    REQUIRE(is_same);
    yc_init(wide, &frame, LDBL_MAX, 0, 0);
    refused(yc_save(wide, &frame, &archive));
}

/* Its state is that of its last suspension, and its variables are not. */
static void save_from_within(void);

YC_COROUTINE static int saves_itself(int depth) {
    for (int i = 0; i < 2; i++) {
        save_from_within();
        yc_yield();
    }
    return depth > 0 ? saves_itself(depth - 1) + 1 : 0;
}

static yc_handle running;

static void save_from_within(void) {
    refused(yc_save(saves_itself, running.frame, &archive));
}

static void a_running_frame_is_refused(void) {
    yc_archive_init(&archive, bytes, sizeof bytes);
    running = yc_new(saves_itself, 1);
    do
        REQUIRE(yc_save(saves_itself, running.frame, &archive));
    while (yc_handle_resume(running) != YC_DONE);
    REQUIRE(yc_save(saves_itself, running.frame, &archive));
    yc_handle_destroy(running);
}

typedef const short *owned_row;

static yc_bool save_row(yc_archive *into, const void *value) {
    yc_archive_set_extent(into, **(const owned_row *)value * sizeof(short));
    return 1;
}

YC_SAVE_TYPE(row, owned_row, save_row, NULL, NULL);

YC_COROUTINE static int rows(owned_row first, owned_row second) {
    yc_yield();
    return *first + *second;
}

static void no_pointer_is_taken_for_another(void) {
    static const struct {
        short known[2];
        int stranger;
    } memory = {{2, 1}, 0};
    yc_frame(holder) frame;
    yc_frame(rows) owners;
    yc_init(holder, &frame, &memory.stranger, NULL);
    yc_init(rows, &owners, memory.known + 1, memory.known);
    yc_archive_init(&archive, bytes, sizeof bytes);
    refused(yc_save(rows, &owners, &archive));
    yc_archive_bind(&archive, "known", memory.known, sizeof memory.known);
    refused(yc_save(holder, &frame, &archive));
}

int main(void) {
    a_running_frame_is_refused();
    no_pointer_is_taken_for_another();
    refusals_change_nothing();
    neighbours_are_not_guessed();
    many_bindings();
    any_depth();
    an_allocator_of_its_own();
    wide_numbers();
    return 0;
}
