// options: --infer
// flags: -std=c11 -pedantic
#include "check.h"

#include <assert.h>
#include <string.h>

static int budget;

/* One source for both kinds of caller. */
static int next(void) {
    static int served;
    if (yc_can_suspend())
        yc_yield();
    return ++served;
}

static const void *last_name;
static const void *last_table;

#define TWICE(x) ((x) + (x))

static int sum(int count) {
    static const int weights[] = {1, 10, 100};
    static struct tally {
        int calls;
    } tally;
    enum { FIRST = 0 };
    int parts[3] = {0};
#define LAST 2
    tally.calls++;
    for (int i = FIRST; i < count && i <= LAST; i++)
        parts[i] = weights[i] * next();
#undef LAST
    assert(parts[0] != 0);
    expect_text(__func__, "sum");
    last_name = __func__;
    last_table = weights;
    return parts[0] + parts[1] + parts[2] + (1000 * tally.calls);
}

static int is_even(unsigned n);
static int is_odd(unsigned n) {
    return n == 0 ? next() * 0 : is_even(n - 1);
}
static int is_even(unsigned n) {
    return n == 0 ? 1 + (next() * 0) : is_odd(n - 1);
}

/* Only its twin is ever called. */
static void fill(char *text, const char *from) {
    while ((*text++ = *from++) != '\0')
        yc_wait_until(budget++ % 2 == 1);
}

#define DEFINE_ADDER(name, amount)                                                                 \
    static int name(int n) {                                                                       \
        return n + (amount) + (next() * 0);                                                        \
    }
#define DEFINE_ADDERS DEFINE_ADDER(add_one, 1) DEFINE_ADDER(add_two, 2)
DEFINE_ADDERS

static int never_pauses(int n) {
    return TWICE(n);
}

YC_GENERATOR(int) static void top(void) {
    char text[4];
    yc_yield(sum(2));
    yc_yield(is_even(41) + never_pauses(1));
    fill(text, "ab");
    mark(text);
    yc_yield(TWICE(add_one(add_two(0))));
    yc_yield(yc_can_suspend());
    yc_defer(note(yc_can_suspend()));
}

int main(void) {
    const void *name, *table;
    expect(yc_can_suspend(), 0);
    expect(sum(3), 1321);
    name = last_name;
    table = last_table;
    GENERATE(top, "2054 2 ab 6 1 0");
    expect(suspensions() >= 4 + 2 + 1 + 2 + 4, 1);
    expect(last_table == table, 1);
    expect(strcmp((const char *)name, (const char *)last_name), 0);
    expect(is_odd(3) + add_two(1), 4);
    expect(sum(1) / 1000, 3);
    return finish();
}
