#include "check.h"

typedef char unit;
struct item {
    char outer;
};
enum { COUNT = 1 };

YC_COROUTINE static int later(int value) {
    yc_yield();
    return value;
}

YC_COROUTINE static void local_types(void) {
    enum { COUNT = 3 };
    typedef long long unit;
    struct item {
        unit values[COUNT];
        struct item *next;
    } first = {{1, 2, 1LL << 40}, NULL}, second = {{4, 5, 6}, &first};
    enum colour { RED = 5, GREEN } colour = GREEN;
    typedef struct {
        enum colour colour;
        struct inner {
            int depth;
        } inner;
    } box;
    box boxes[COUNT] = {{RED, {1}}, {GREEN, {2}}, {RED, {3}}};
    struct inner inner = boxes[later(1)].inner;
    yc_yield();
    expect(second.next->values[2], 1LL << 40);
    expect(sizeof(unit) + sizeof boxes / sizeof(box), sizeof(long long) + 3);
    expect(colour + boxes[2].colour + inner.depth, 13);
}

YC_COROUTINE static void same_tag_in_several_scopes(void) {
    struct item outermost = {'o'};
    {
        struct item {
            int a, b;
        } item = {1, 2};
        yc_yield();
        {
            struct item;
            struct holder {
                struct item *item;
            } holder;
            struct item {
                double real;
            } innermost = {2.5};
            holder.item = &innermost;
            yc_yield();
            expect(holder.item->real == 2.5, 1);
        }
        expect(item.b, 2);
    }
    {
        typedef short unit;
        enum { COUNT = 7 };
        unit units[COUNT] = {[COUNT - 1] = 300};
        yc_yield();
        expect(units[6], 300);
    }
    unit plain[COUNT] = {'p'};
    yc_yield();
    expect(sizeof plain + sizeof outermost, 2);
    expect(plain[0] + outermost.outer, 'p' + 'o');
}

YC_COROUTINE static void types_that_depend_on_locals(void) {
    short model[5] = {1, 2, 3, 4, 5};
    static const char greeting[] = "hello";
    enum { ELEMENTS = sizeof model / sizeof *model };
    struct mirror {
        char bytes[sizeof model];
        char text[sizeof greeting];
    } mirror = {{9}, "olleh"};
    int doubled[ELEMENTS * 2] = {[ELEMENTS] = 7};
    yc_yield();
    expect(sizeof mirror.bytes, 5 * sizeof(short));
    expect(mirror.bytes[0] + doubled[5] + model[4] + greeting[0], 21 + 'h');
    expect_text(mirror.text, "olleh");
}

YC_COROUTINE static void type_declared_in_an_expression(void) {
    void *raw = &(struct made_here { int a, b; }){1, 2};
    struct made_here *typed = raw;
    yc_yield();
    expect(typed[later(0)].b + later(1), 3);
}

YC_COROUTINE static void typedef_hidden_at_a_suspension(void) {
    unit kept = (unit)opaque('k');
    {
        int unit = later(2);
        expect(later(unit) + (opaque(1) ? (yc_yield(), kept) : kept) + later(unit), 4 + 'k');
    }
}

int main(void) {
    RUN(local_types);
    RUN(same_tag_in_several_scopes);
    RUN(types_that_depend_on_locals);
    RUN(type_declared_in_an_expression);
    RUN(typedef_hidden_at_a_suspension);
    expect(sizeof(struct item) + sizeof(unit) + COUNT, 3);
    return finish();
}
