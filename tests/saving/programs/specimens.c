/* Coroutines that hold every kind of value, pointer and call between them. Each yields digests of
 * what it holds, so a copy that was loaded wrongly yields something else.
 *
 * The saves in ../data are of these, and a place without a checkpoint loads only while its
 * function's tokens are unchanged. So add specimens, and edit none. */
#include "specimens.h"
#include "elsewhere.yc.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DIGESTS YC_GENERATOR(long long)

enum mood { CALM = -2, WARY, ANGRY = 7 };

struct npc {
    long gold; /* so that the layout differs between targets */
    char name[5];
    struct npc *rival;
};

static struct world {
    void *unused;
    struct npc npcs[3];
    short map[2][3];
} world = {NULL, {{10, "ann", NULL}, {20, "bob", NULL}, {30, "cy", NULL}}, {{1, 2, 3}, {4, 5, 6}}};

static const char *const greeting = "hello";

static int twice(int value) {
    return 2 * value;
}

static int negated(int value) {
    return -value;
}

struct flags {
    unsigned level : 3;
    signed int tilt : 5;
    bool is_set : 1;
    unsigned : 2;
    unsigned wide : 20;
};

DIGESTS static long long numbers(int seed) {
    const signed char tiny = (signed char)(-100 - seed);
    const unsigned short half = (unsigned short)(65000 + seed);
    const int64_t lowest = INT64_MIN + seed - 1;
    const uint64_t highest = UINT64_MAX - (unsigned)seed + 1;
    const long word = -70000L * seed;
    const size_t size = 4000000000U;
    const char letter = (char)0xE9;
    const bool is_odd = seed % 2;
    const float part = 0.1F * (float)seed;
    const double precise = -1e300 * seed;
    const long double longer = 1.5L * seed;
    enum mood moods[3] = {CALM, ANGRY, (enum mood)3};
    enum { LEFT = 1, RIGHT } side = RIGHT;
    struct flags flags = {5, -9, true, 1000000};
    volatile int shaky = seed + 1;
    yc_yield(0);
    yc_yield(tiny + half + word + (unsigned char)letter + is_odd + shaky);
    yc_yield(lowest);
    yc_yield((long long)((highest ^ size) >> 1));
    yc_yield((part == 0.1F) + 2 * (precise == -1e300) + 4 * (longer == 1.5L));
    yc_yield((int)moods[0] * 100 + (int)moods[1] * 10 + (int)moods[2] + 1000 * (int)side);
    return flags.level + 10 * flags.tilt + 1000 * flags.is_set + 10000LL * flags.wide;
}

DIGESTS static long long aggregates(int seed) {
    struct point {
        char tag;
        double x;
        struct {
            short y, z;
        };
    } points[2] = {{'a', 1.0, {2, 3}}, {'b', 4.0, {5, 6}}};
    unsigned char bytes[4] = {1, 200, 3, 255};
    int grid[2][2] = {{1, 2}, {3, seed}};
    char text[40]; /* most of which is never set */
    struct {
        int *pointer;
        int count;
    } partly_set;
    int maybe;
    strcpy(text, "saved");
    partly_set.count = 3;
    if (seed > 5)
        maybe = 9;
    for (int i = 0; i < 2; i++)
        yc_yield(points[i].tag + (int)points[i].x + points[i].y * points[i].z + grid[i][1]);
    return bytes[1] + (long long)strlen(text) + partly_set.count + (seed > 5 ? maybe : 0);
}

DIGESTS static void fill(unsigned char *to, size_t size) {
    for (const unsigned char *end = to + size; to != end; to++) {
        *to = 7;
        yc_yield(end - to);
    }
}

DIGESTS static long long pointers(int seed) {
    int first[2] = {1, 2}, second[2] = {3, 4};
    int *end = first + 2, *start = second, *none = NULL, **indirect = &start;
    struct npc self = {seed, "me", &world.npcs[2]};
    long *gold = &world.npcs[1].gold;
    const char *name = world.npcs[1].name + 1, *said = greeting + 2;
    struct npc *last = world.npcs + 3;
    short *cell = &world.map[1][1];
    void *anything = &self;
    int (*operations[2])(int) = {negated, twice};
    const int *literal = (const int[]){8, 9} + 1;
    uint32_t header = 0x07070707; /* as it is filled, so that the byte order never shows */
    self.rival->rival = NULL;
    yc_yield(0);
    fill((unsigned char *)&header, sizeof header);
    yc_yield((end - first) + 10 * (*indirect - second) + 100 * end[-1] + 1000 * *start + !none);
    yc_yield(*gold + *name + *said + (last - world.npcs) + *cell + self.rival->gold);
    return (anything == &self) + operations[0](seed) + operations[1](*literal) + (long long)header;
}

DIGESTS static int leaf(int value) {
    yc_yield(value);
    return value + 1;
}

DIGESTS static long long expressions(int seed) {
    int total = leaf(1) * 100 + leaf(2) * 10 + (seed > 0 && leaf(3) > 0);
    for (int i = 0; i < 2; i++) {
        const int outer = i;
        for (int i = 10; i < 12; i++) {
            switch (i) {
            case 10:
                total += leaf(i + outer);
                break;
            default:
                yc_yield(seed ? leaf(i) : total);
            }
        }
    }
    return total;
}

DIGESTS static int descend(int depth, int *above, int *top) {
    int here[2] = {depth, above[1] + 1};
    yc_defer(note_cleanup(here[1]));
    if (depth > 0)
        here[0] += descend(depth - 1, here, top);
    else
        leaf(*top);
    ++*top;
    return here[0] + above[0];
}

DIGESTS static long long recursion(int seed) {
    int top[2] = {seed, 0};
    yc_checkpoint("going down");
    const int sum = descend(30, top, top);
    yc_yield(top[0]);
    return sum + elsewhere(3, top) + prototype_only(top + 1);
}

static void note_variable(const int *variable) {
    note_cleanup(*variable);
}

DIGESTS static long long cleanups(int seed) {
    int later = seed + 40;
    yc_yield(0);
    {
        __attribute__((cleanup(note_variable))) int guarded = seed + 1;
        char *gone = world.npcs[0].name;
        yc_defer(note_cleanup(*gone); gone = malloc(1); free(gone));
        yc_checkpoint("guarded");
        yc_yield(1);
    }
    yc_yield(2);
    yc_defer(note_cleanup(later));
    later++;
    yc_yield(3);
    return 0;
}

DIGESTS YC_RECEIVER(struct message) static long long receiver(int seed) {
    struct message last = {0, NULL}, kept[2] = {{0, NULL}, {0, NULL}};
    for (int count = 0; yc_receive(count < 2 ? &kept[count] : &last); count++) {
        yc_yield(count);
        yc_yield(kept[0].number + kept[1].number + last.number + seed + *kept[0].text);
    }
    yc_yield(-1);
    return last.number;
}

DIGESTS static void countdown(int from) {
    if (from > 0) {
        yc_yield(from);
        countdown(from - 1);
        yc_yield(-from);
    }
}

DIGESTS static long long driver(int seed) {
    yc_frame(countdown) inner;
    long long value = 0;
    yc_init(countdown, &inner, seed + 2);
    yc_defer(yc_destroy(countdown, &inner));
    yc_yield(0);
    while (yc_next(countdown, &inner, &value) == YC_VALUE)
        leaf((int)value);
    return value;
}

/* A union, and an object on the heap that two variables share. */
struct cell {
    bool is_text;
    union {
        int number;
        const char *text;
    } as;
};

struct list {
    long count;
    int items[3];
};

static yc_bool save_cell(yc_archive *archive, const void *value) {
    const struct cell *cell = value;
    return yc_archive_put_unsigned(archive, cell->is_text) &&
           (cell->is_text ? yc_archive_put_pointer(archive, cell->as.text)
                          : yc_archive_put_int(archive, cell->as.number));
}

static yc_bool load_cell(yc_archive *archive, void *value) {
    struct cell *cell = value;
    unsigned long long is_text = 0;
    long long number = 0;
    void *text = NULL;
    if (!yc_archive_get_unsigned(archive, &is_text))
        return false;
    cell->is_text = is_text != 0;
    if (is_text ? !yc_archive_get_pointer(archive, &text) : !yc_archive_get_int(archive, &number))
        return false;
    if (is_text)
        cell->as.text = text;
    else
        cell->as.number = (int)number;
    return true;
}

static yc_bool save_list(yc_archive *archive, const void *value) {
    const struct list *list = *(struct list *const *)value;
    const unsigned char items[] = {(unsigned char)list->items[0], (unsigned char)list->items[1],
                                   (unsigned char)list->items[2]};
    return yc_archive_put_double(archive, (double)list->count) &&
           yc_archive_put_bytes(archive, items, sizeof items);
}

static yc_bool load_list(yc_archive *archive, void *value) {
    double count = 0;
    const void *items = NULL;
    size_t size = 0;
    if (!yc_archive_get_double(archive, &count) || !yc_archive_get_bytes(archive, &items, &size))
        return false;
    if (size != 3 || !(count >= 0 && count <= 3))
        return yc_archive_refuse(archive, "a list has three items");
    struct list *list = *(struct list **)value = take_memory(sizeof *list);
    if (!list)
        return false;
    list->count = (long)count;
    for (size_t i = 0; i < size; i++)
        list->items[i] = ((const unsigned char *)items)[i];
    return true;
}

static void release_list(void *value) {
    give_memory(*(struct list **)value);
}

YC_SAVE_TYPE(cell, struct cell, save_cell, load_cell, NULL);
YC_SAVE_TYPE(list, struct list *, save_list, load_list, release_list);

DIGESTS static void append(struct list *list, int item) {
    int *slot = &list->items[list->count];
    yc_yield(item);
    *slot = item;
    list->count++;
}

DIGESTS static long long own_types(int seed) {
    struct cell cells[2] = {{false, {.number = -seed}}, {true, {.text = greeting + 1}}};
    const int *inside = &cells[0].as.number;
    struct list *list = take_memory(sizeof *list), *none = NULL;
    yc_defer(give_memory(list));
    memset(list, 0, sizeof *list);
    for (int i = 0; i < 3; i++)
        append(list, 10 + i);
    return list->items[0] + list->items[2] + list->count + *inside + *cells[1].as.text + !none;
}

DIGESTS static long long large(int seed) {
    short table[400] = {0};
    const short *cursor = table + 399;
    table[399] = (short)seed;
    yc_yield(0);
    return *cursor;
}

DIGESTS static int sum_of(const int *numbers, int count) {
    if (count == 0)
        return 0;
    const int rest = sum_of(numbers + 1, count - 1);
    yc_yield(rest);
    return *numbers + rest;
}

DIGESTS static void idle(int turns) {
    yc_defer(note_cleanup(turns));
    for (; turns > 0; turns--)
        yc_yield();
}

DIGESTS static long long races(int seed) {
    int numbers[3] = {seed, 2, 3}, first = 0, second = 0;
    yc_checkpoint("together");
    yc_all(first = leaf(4), second = sum_of(numbers, 3), idle(1));
    const int winner =
        yc_race(idle(9), yc_all(idle(1), first += sum_of((const int[]){5, 6}, 2)), countdown(4));
    return 1000 * winner + 10 * first + second;
}

DIGESTS static long long skipped(int seed) {
    const int *chosen = seed > 5 ? *(const int *[]){&seed} : NULL;
    if (seed < 5)
        goto later;
    const char *unset = greeting;
later:
    yc_yield(0);
    return !chosen + (seed >= 5 && *unset);
}

DIGESTS static long long doubled(long long value) {
    yc_yield(value);
    return 2 * value;
}

DIGESTS static long long halved(long long value) {
    yc_yield(value);
    return value / 2;
}

DIGESTS static long long through_pointers(int seed) {
    const struct {
        const unsigned low : 3;
        const signed int high : 11;
    } fixed = {5, -700};
    char scratch[20];
    snprintf(scratch, sizeof scratch, "%d", seed);
    long long total = (long long)strlen(scratch) + 9;
    for (int i = 0; i < 4; i++) {
        yc_checkpoint("either");
        total += (i % 2 ? doubled : halved)(total);
    }
    return (seed ? halved : doubled)(total) + fixed.low + fixed.high;
}

#define JOIN(left, right) left##right
#define COUNT_DOWN(from, line) for (int JOIN(left_, line) = from; JOIN(left_, line)-- > 0;)
#define TIMES(count) COUNT_DOWN(count, __LINE__)
#define TWICE(step) ((void)(step), (void)(step))
#define CLIMB(to)                                                                                  \
    for (int rung = 0; rung < (to); rung = leaf(rung))                                             \
    yc_yield(rung)

typedef long long operation(long long);

DIGESTS static operation *chosen_operation(int seed) {
    yc_yield(seed);
    return seed ? doubled : halved;
}

DIGESTS static void last_call(int left) {
    yc_yield(left);
    if (left > 0)
        last_call(left - 1);
}

/* Its places and names are made by macros, of which toupper is one only under -O2. */
DIGESTS static long long positions(int seed) {
    int total = toupper(leaf('a'));
    yc_checkpoint("lowered");
    total += tolower(leaf('A'));
    TIMES(1) {
        TIMES(2) {
            TWICE(total += leaf(total));
        }
    }
    CLIMB(1);
    last_call(1);
    return chosen_operation(seed)(total);
}

enum access { MAY_READ = 1, MAY_WRITE = 2, MAY_RUN = 4, LEAST_ACCESS = MAY_READ };

/* With room on both sides, so that no linker gives it a bound neighbour. */
static int16_t padded[6] = {0, 1, 2, 3, 4, 0};
static int16_t *const untyped = padded + 1;

DIGESTS static const char *greeted(void) {
    int8_t rubbish[16] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
    yc_yield(0);
    yc_yield(rubbish[1]);
    return greeting;
}

DIGESTS static long long leftovers(int seed) {
    const enum access rights[3] = {MAY_READ, (enum access)(MAY_WRITE | MAY_RUN), (enum access)0};
    const int16_t *inside = untyped + seed;
    const void *whole = untyped;
    const float zero = -0.0F;
    yc_frame(greeted) cancelled;
    yc_init(greeted, &cancelled);
    yc_resume(greeted, &cancelled);
    yc_destroy(greeted, &cancelled);
    yc_yield(0);
    yc_yield(yc_resume(greeted, &cancelled));
    return (int)rights[0] + (int)rights[1] + (int)rights[2] + *inside + (whole == untyped) +
           (1 / zero < 0);
}

void bind_specimens(yc_archive *archive) {
    yc_archive_bind(archive, "untyped", (void *)untyped, 4 * sizeof *untyped);
    yc_archive_bind(archive, "world", &world, sizeof world);
    yc_archive_bind_string(archive, "greeting", greeting);
    yc_archive_bind_function(archive, "twice", twice);
    yc_archive_bind_function(archive, "negated", negated);
}

struct message message_for(int number) {
    const struct message message = {number, greeting + number};
    return message;
}

SPECIMEN(numbers)
SPECIMEN(aggregates)
SPECIMEN(pointers)
SPECIMEN(expressions)
SPECIMEN(recursion)
SPECIMEN(cleanups)
SPECIMEN(receiver)
SPECIMEN(driver)
SPECIMEN(own_types)
SPECIMEN(large)
SPECIMEN(races)
SPECIMEN(skipped)
SPECIMEN(through_pointers)
SPECIMEN(positions)
SPECIMEN(leftovers)

const struct specimen *const specimens[] = {
    &numbers_specimen,          &aggregates_specimen, &pointers_specimen,  &expressions_specimen,
    &recursion_specimen,        &cleanups_specimen,   &receiver_specimen,  &driver_specimen,
    &own_types_specimen,        &large_specimen,      &races_specimen,     &skipped_specimen,
    &through_pointers_specimen, &positions_specimen,  &leftovers_specimen, NULL};
