#include "check.h"

struct point {
    int x, y;
    int more[2];
};

YC_COROUTINE static int later(int value) {
    yc_yield();
    return value;
}

YC_COROUTINE static struct point *found(struct point *point) {
    yc_yield();
    return point;
}

YC_COROUTINE static struct point made(int x) {
    struct point point = {x, x + 1, {x + 2, x + 3}};
    yc_yield();
    return point;
}

YC_COROUTINE static void both_sides_suspend(void) {
    int cells[3] = {1, 2, 3};
    struct point point = {1, 2, {3, 4}};
    expect(cells[later(1)] += later(10), 12);
    expect(suspensions(), 2);
    cells[later(0)] = cells[later(2)] = later(5);
    expect(cells[0] * 100 + cells[2], 505);
    found(&point)->y <<= later(3);
    (*found(&point)).more[later(1)] *= later(2);
    expect(point.y * 100 + point.more[1], 1608);
    expect(suspensions(), 8);
    *found(&point) = made(7);
    expect(point.more[1], 10);
}

YC_COROUTINE static void side_effects_happen_once(void) {
    int cells[4] = {0, 0, 0, 0}, *cursor = cells, index = 0;
    *cursor++ = later(1);
    *cursor++ += later(2);
    cells[2 + index++] -= later(3);
    cells[later(3)]++;
    expect(--cells[later(3)], 0);
    expect(cells[later(0)]--, 1);
    expect(cursor - cells, 2);
    expect(index, 1);
    expect(cells[0] + cells[1] * 10 + cells[2] * 100, -280);
}

YC_COROUTINE static void conversions_stay(void) {
    unsigned char byte = 250;
    _Bool flag = 0;
    int whole = 7;
    float single;
    expect(byte += later(10), 4);
    expect((byte = later(511)) + later(1), 256);
    expect((flag = later(256)) + later(0), 1);
    expect(whole *= later(1) / 2.0, 3);
    single = later(16777217);
    expect((long long)single + later(0), 16777216);
    expect((unsigned char)later(-1) + (signed char)later(-1), 254);
    expect((later(1) + 0LL) << later(40), 1LL << 40);
    expect(-later(3) * ~later(0) - !later(0), 2);
    expect(later(20) - (later(5) - later(2)), 17);
}

YC_COROUTINE static void lvalues_keep_their_identity(void) {
    int grid[2][3] = {{1, 2, 3}, {4, 5, 6}};
    struct point points[2] = {{1, 2, {3, 4}}, {5, 6, {7, 8}}};
    expect(&grid[later(1)][later(2)] == &grid[1][2], 1);
    expect(grid[later(1)] + later(1) == &grid[1][1], 1);
    expect(later(1)[grid][later(0)], 4);
    expect(points[later(1)].more[later(1)], 8);
    expect(&points[later(1)].y - later(0) == &points[1].y, 1);
    expect("abc"[later(2)], 'c');
    expect((*(&grid[0] + later(1)))[later(1)], 5);
}

YC_COROUTINE static void members_of_results(void) {
    expect(made(1).y + made(10).x, 12);
    expect(made(1).more[later(1)], 4);
    expect((later(0) ? made(1) : made(20)).y + later(1), 22);
    expect((yc_yield(), made(3)).x, 3);
}

static int twice(int value) {
    return 2 * value;
}

static int negated(int value) {
    return -value;
}

static long long digits(int a, double b, struct point c, const char *d, long long e) {
    return a * 10000 + (int)(b * 2) * 1000 + c.y * 100 + (*d - '0') * 10 + e;
}

YC_COROUTINE static int (*chosen(int which))(int) {
    yc_yield();
    return which ? twice : negated;
}

YC_COROUTINE static void calls_of_ordinary_functions(void) {
    int (*const table[2])(int) = {twice, negated};
    expect(digits(later(1), later(2) / 2.0, made(2), &"34"[later(1)], later(5)), 12345);
    expect(table[later(1)](later(4)), -4);
    expect((*table[later(0)])(later(4)), 8);
    expect((later(1) ? twice : negated)(later(5)), 10);
    expect(chosen(0)(later(6)), -6);
    expect(twice(later(twice(later(1)))) + twice(later(3)), 10);
}

int main(void) {
    RUN(both_sides_suspend);
    RUN(side_effects_happen_once);
    RUN(conversions_stay);
    RUN(lvalues_keep_their_identity);
    RUN(members_of_results);
    RUN(calls_of_ordinary_functions);
    return finish();
}
