// flags: -std=c99 -pedantic -Wno-missing-field-initializers -Wno-missing-braces
#include "check.h"

struct pair {
    int first, second;
};

struct record {
    const int id;
    char name[6];
    struct pair pairs[2];
    union {
        int whole;
        double real;
    } as;
};

struct node {
    struct node *next;
    int value;
};

YC_COROUTINE static int later(int value) {
    yc_yield();
    return value;
}

YC_COROUTINE static void declarators_in_order(void) {
    int a = note(1), *p = &a, b = later(*p + 1), list[2] = {b, note(3)}, c = later(list[1] + b),
        twice(int), d = twice(c);
    int braced = {later(4)};
    yc_yield();
    expect(a + b + c + d + list[0] + braced, 24);
    expect_text(take_trace(), "1 3");
}

int twice(int value) {
    return 2 * value;
}

YC_COROUTINE static void aggregates(void) {
    int unsized[] = {later(1), 2, [5] = later(6)};
    struct record record = {later(7), "ab", .pairs[1].second = later(8), .as = {.real = later(9)}};
    struct pair elided[2] = {later(1), later(2), later(3)};
    struct pair copy = elided[later(1)];
    yc_yield();
    expect(sizeof unsized / sizeof *unsized, 6);
    expect(unsized[0] + unsized[1] + unsized[3] + unsized[5], 9);
    expect(record.id * 100 + record.pairs[1].second * 10 + (int)record.as.real, 789);
    expect(record.name[1] + record.name[5] + record.pairs[0].first, 'b');
    expect(copy.first * 10 + copy.second, 30);
}

YC_COROUTINE static void strings(void) {
    char text[] = "hi", padded[8] = "abc", exact[2] = "xy", braced[] = {"q"};
    const char rows[][3] = {"ab", "c"};
    const wchar_t wide[] = L"wide";
    yc_yield();
    expect(sizeof text + sizeof braced + sizeof rows, 11);
    expect_text(text, "hi");
    expect(padded[2] + padded[7], 'c');
    expect(exact[1], 'y');
    expect_text(rows[1], "c");
    expect(wide[3], L'e');
}

YC_COROUTINE static void naming_themselves(void) {
    struct node ring = {&ring, later(1)};
    struct node chain[2] = {{&chain[1], 2}, {chain, 3}};
    void *self = &self;
    size_t size = sizeof size + (size_t)later(0);
    yc_yield();
    expect(ring.next == &ring, 1);
    expect(chain[0].next->next == chain, 1);
    expect(self == (void *)&self, 1);
    expect(size, sizeof(size_t));
}

YC_COROUTINE static int sum_later(const int *values, int count) {
    int sum = 0;
    while (count-- > 0)
        sum += later(values[count]);
    return sum;
}

YC_COROUTINE static void compound_literals(void) {
    int *list = (int[]){1, later(2), 3};
    struct pair *pair = &(struct pair){.second = 5};
    const struct node *nested = &(struct node){&(struct node){NULL, later(6)}, 7};
    int *lazy = opaque(0) ? &(int){note(1)} : &(int){note(2)};
    int *assigned;
    assigned = &(int){8};
    yc_yield();
    list[0] += 10;
    pair->first++;
    yc_yield();
    expect(list[0] + list[1] + list[2], 16);
    expect(pair->first * 10 + pair->second, 15);
    expect(nested->next->value * 10 + nested->value, 67);
    expect(*lazy + *assigned, 10);
    expect_text(take_trace(), "2");
    expect(sum_later((const int[]){1, 2, 3}, 3) + sum_later((int[2]){4}, 2), 10);
    expect((struct pair){later(1), later(2)}.second + later(3), 5);
    expect((int[]){4, 5}[later(1)], 5);
    expect(sizeof(int[]){1, 2, 3}, 3 * sizeof(int));
}

YC_COROUTINE static void literal_is_fresh_each_round(void) {
    for (int *total = &(int){0}, i = 0; i < 3; i++) {
        int *fresh = (int[2]){i};
        yc_yield();
        *total += fresh[0] + fresh[1];
        fresh[1] = 100;
        note(*total);
    }
    expect_text(take_trace(), "0 1 3");
}

int main(void) {
    RUN(declarators_in_order);
    RUN(aggregates);
    RUN(strings);
    RUN(naming_themselves);
    RUN(compound_literals);
    RUN(literal_is_fresh_each_round);
    return finish();
}
