#include "check.h"

#include <string.h>

typedef const int constant;
typedef int triple[3];
typedef int operation(int);

struct fixed {
    const int id;
    const char *const name;
};

static struct {
    int hidden;
} nameless = {4};

YC_COROUTINE static void scalars(void) {
    const char c = (char)opaque('c');
    unsigned short s = (unsigned short)opaque(65535);
    long long wide = (long long)opaque(1) << 50;
    float f = (float)opaque(1) / 4;
    long double precise = (long double)opaque(1) / 3;
    _Bool truth = opaque(2);
    constant through_typedef = opaque(5);
    volatile int shaky = 6;
    register int fast = opaque(7);
    auto int automatic = opaque(8);
    const char *const restrict text = "text";
    int (*const function)(int) = opaque;
    operation *same = opaque;
    yc_yield();
    shaky++;
    yc_yield();
    expect(c + s + wide, 'c' + 65535 + (1LL << 50));
    expect(f == 0.25F && precise == (long double)opaque(1) / 3, 1);
    expect(truth + through_typedef + shaky + fast + automatic, 28);
    expect_text(text, "text");
    expect(function(1) + same(2), 3);
}

YC_COROUTINE static void aggregates(void) {
    const triple numbers = {1, opaque(2), 3};
    const struct fixed fixed = {opaque(9), "nine"};
    struct fixed copy = fixed;
    volatile char port[2] = {1, 2};
    int grid[2][2][2] = {{{0}}};
    int(*plane)[2][2] = &grid[1];
    union {
        unsigned whole;
        unsigned char bytes[sizeof(unsigned)];
    } pun;
    register struct {
        int a, b;
    } registered = {opaque(1), 2};
    pun.whole = ~0U;
    yc_yield();
    (*plane)[1][1] = numbers[1];
    registered.b += port[1];
    yc_yield();
    expect(grid[1][1][1] + copy.id + pun.bytes[1] + registered.a + registered.b, 271);
    expect_text(fixed.name, "nine");
    expect(sizeof grid, 8 * sizeof(int));
    expect(nameless.hidden, 4);
}

YC_COROUTINE static void parameters(const int constant, int array[static 2], int function(int),
                                    struct fixed fixed, register short changed, float real,
                                    const triple numbers, int addressed) {
    int *address = &addressed;
    yc_yield();
    changed += 2;
    array++;
    *address += 1;
    yc_yield();
    expect(constant + *array + function(3) + fixed.id + changed + numbers[2] + addressed, 34);
    expect(real == 0.5F, 1);
}

YC_COROUTINE static void passes_parameters(void) {
    int pair[2] = {0, 2};
    const struct fixed fixed = {4, ""};
    const triple numbers = {0, 0, 6};
    parameters(1, pair, opaque, fixed, 5, 0.5, numbers, 10);
}

YC_COROUTINE static void partly_written(void) {
    struct {
        int a, b;
    } parts;
    char text[4];
    int only_one_way;
    const int way = opaque(1);
    parts.a = 1;
    yc_yield();
    parts.b = 2;
    strcpy(text, "ab");
    yc_yield();
    if (way) {
        only_one_way = 3;
        yc_yield();
    } else {
        yc_yield();
        only_one_way = 4;
    }
    text[0] = 'c';
    yc_yield();
    expect(parts.a + parts.b + only_one_way, 6);
    expect_text(text, "cb");
}

int main(void) {
    RUN(scalars);
    RUN(aggregates);
    RUN(passes_parameters);
    RUN(partly_written);
    return finish();
}
