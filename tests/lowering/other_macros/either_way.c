/* Right whichever of the two sets of flags it is lowered with, and whichever it is compiled with.
 * This is C and C++. */
#ifdef __cplusplus
#include "check.hpp"
#else
#include "check.h"
#endif

#include <assert.h>
#include <string.h>

static const int *watched;
int count = -1, rows[2] = {-1, -1}; /* what a local that lost its name would turn into */

#ifdef TRACE
#define LOG(...) note(__VA_ARGS__)
#define EMPTY_LOG(x) note(x)
#define LOG_ID() note(id)
#define SHOW(x) (mark(#x), note(x))
#define WHERE() mark(__func__)
#define WATCH(x) (watched = &(x))
#define DEBUG_ONLY(x) x
#define RESET(x) ((x) = 0)
#define PRINT note
#define TRACED(text) text
#define CALL_LOG(arguments) note arguments
#define CALL_WATCH(arguments) watch arguments
#else
#define LOG(...) ((void)0)
#define EMPTY_LOG(x)
#define LOG_ID() ((void)0)
#define SHOW(x) ((void)sizeof(x))
#define WHERE() ((void)0)
#define WATCH(x) ((void)0)
#define DEBUG_ONLY(x)
#define RESET(x) ((void)0)
#define PRINT(...) ((void)0)
#define TRACED(text) ""
#define CALL_LOG(arguments)
#define CALL_WATCH(arguments) ((void)0)
#endif

#ifdef TRACE
static void check_up(int value) {
    note(value);
}
#else
#define check_up(value) ((void)0)
#endif

#define CURRENT id
#define VERIFY(condition) assert(condition)

struct pair {
    int first, rows;
};

YC_GENERATOR(int) static void reads(void) {
    int id = opaque(42);
    for (int i = 0; i < 2; i++) {
        yc_yield(i);
        LOG(id);
    }
    (void)id;
}

YC_GENERATOR(int) static void reads_in_every_way(void) {
    int a = opaque(1), b = opaque(2), c = opaque(3), id = opaque(4);
    (void)a, (void)b, (void)c, (void)id;
    yc_yield(0);
    EMPTY_LOG(a);
    SHOW(b);
    check_up(c);
    LOG_ID();
    yc_yield(0);
    LOG(CURRENT);
    WHERE();
}

YC_GENERATOR(int) static void asserts(void) {
    int id = opaque(42);
    char name[] = "abc";
    struct pair pair = {opaque(1), 2};
    (void)id, (void)name, (void)pair;
    yc_yield(0);
    assert(id == 42);
    assert(strlen(name) == 3);
    opaque(1) ? VERIFY(pair.first == 1) : (void)0;
    yc_yield(pair.rows);
}

/* No macro can rename `rows` here, since a member has that name too. */
YC_GENERATOR(int) static void
asserts_beside_a_member(void) {
    int rows[2] = {opaque(2), 0};
    struct pair pair = {1, 2};
    (void)pair;
    yc_yield(0);
    assert(rows[0] == pair.rows);
    VERIFY(rows[1] != pair.rows);
    yc_yield(rows[0]);
}

void watch(const int *address) {
    watched = address;
}

YC_GENERATOR(int) static void passes_a_list(void) {
    int id = opaque(42), other = opaque(44);
    (void)id, (void)other;
    watched = NULL;
    CALL_WATCH((&other));
    yc_yield(0);
    CALL_LOG((id));
    yc_yield(watched != NULL ? *watched : 44);
}

#ifndef __cplusplus
#ifdef TRACE
typedef char label[4];
#define SCALED(x) scaled(x, 10)
#else
#define SCALED(x) (-(x))
typedef const char *label;
#endif

struct names {
    label by_typedef;
};

struct texts {
#ifdef TRACE
    char by_member[4];
#else
    const char *by_member;
#endif
};

int scaled(int value, int factor) {
    return value * factor;
}

YC_GENERATOR(int) static int three(void) {
    yc_yield(0);
    return 3;
}

YC_GENERATOR(int) static void suspends_in_an_argument(void) {
    yc_yield(SCALED(three()));
}

YC_GENERATOR(int) static void reads_a_pointer_or_an_array(void) {
    struct names names = {"a"};
    struct texts texts = {"b"};
    const char *first = names.by_typedef, *second = texts.by_member;
    yc_yield(0);
    yc_yield((*first == 'a') + (*second == 'b'));
}
#endif

YC_GENERATOR(int) static void takes(int parameter) {
    yc_yield(0);
    PRINT(parameter);
    (void)parameter;
}

YC_GENERATOR(int) static void passes(void) {
    takes(7);
}

YC_GENERATOR(int) static void names_what_moves(void) {
    int rows[2] = {opaque(1), 2};
    struct pair pair = {3, 4};
    yc_yield(rows[0]);
    LOG(rows[1] + pair.rows);
    EMPTY_LOG(rows[0]);
    SHOW(rows[1]);
    yc_yield(pair.first);
}

/* A cleanup takes the static variable to file scope, under another name. */
YC_GENERATOR(int) static void
names_a_static(void) {
    static int count = 6;
    yc_defer(count = opaque(count));
    yc_yield(0);
    LOG(count);
}

YC_GENERATOR(int) static void writes(void) {
    int count = opaque(1), other = opaque(5);
    yc_yield(count);
    DEBUG_ONLY(count++);
    RESET(other);
    yc_yield(0);
    yc_yield(count * 10 + other);
}

YC_GENERATOR(int) static void takes_an_address(void) {
    int id = opaque(42);
    WATCH(id);
    (void)id;
    yc_yield(0);
    yc_yield(watched != NULL ? *watched : 42);
}

YC_GENERATOR(int) static void defers(void) {
    int count = opaque(8);
    (void)count;
    yc_defer(LOG(count));
    yc_yield(0);
}

#ifdef TRACE
static void look_at(const int *address) {
    watched = address;
}
#else
static void look_at(const int *address) {
    watched = NULL, (void)address;
}
#endif

YC_GENERATOR(int) static void calls_a_helper(void) {
    int id = opaque(43);
    look_at(&id);
    yc_yield(0);
    yc_yield(watched != NULL ? *watched : 43);
}

YC_GENERATOR(int) static void tests_a_constant(void) {
    int id = opaque(42);
    yc_yield(0);
    if (LEVEL)
        yc_yield(id);
    while (LEVEL) {
        yc_yield(1);
        return;
    }
    yc_yield(id + 1);
}

YC_GENERATOR(int) static void sizes_an_array(void) {
    char bytes[LEVEL + 1] = {1};
    yc_yield(bytes[0]);
    yc_yield(bytes[0] + (int)sizeof bytes);
}

int main(void) {
    GENERATE(reads, "0" TRACED(" 42") " 1" TRACED(" 42"));
    GENERATE(reads_in_every_way, "0" TRACED(" 1 b 2 3 4") " 0" TRACED(" 4 reads_in_every_way"));
    GENERATE(asserts, "0 2");
    GENERATE(asserts_beside_a_member, "0 2");
    GENERATE(passes_a_list, "0" TRACED(" 42") " 44");
#ifndef __cplusplus
    GENERATE(suspends_in_an_argument, LEVEL ? "0 30" : "0 -3");
    GENERATE(reads_a_pointer_or_an_array, "0 2");
#endif
    GENERATE(passes, "0" TRACED(" 7"));
    GENERATE(names_what_moves, "1" TRACED(" 6 1 rows[1] 2") " 3");
    GENERATE(names_a_static, "0" TRACED(" 6"));
    GENERATE(writes, LEVEL ? "1 0 20" : "1 0 15");
    GENERATE(takes_an_address, "0 42");
    GENERATE(defers, "0" TRACED(" 8"));
    GENERATE(calls_a_helper, "0 43");
    GENERATE(tests_a_constant, LEVEL ? "0 42 1" : "0 43");
    GENERATE(sizes_an_array, LEVEL ? "1 3" : "1 2");
    return finish();
}
