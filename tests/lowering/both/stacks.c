// prints: shows: 3 1
// prints: defers: 1 cleaned
// prints: lends: 0 5
// prints: lends_to_be_yielded: 2
// prints: lends_to_a_second_fiber: 0 6
// prints: publishes: 4
// prints: calls_a_publisher: 9
// prints: takes_from_its_stack: 8
#include "drive.h"

#include <string.h>

static int *published;

static int peek(const int *place) {
    return *place;
}

static void publish(int *place) {
    published = place;
}

YC_GENERATOR(int) YC_STACKFUL static void shows(int n) {
    char text[8];
    snprintf(text, sizeof text, "%d", n);
    yc_yield(peek(&n));
    yc_yield((int)strlen(text));
}

YC_GENERATOR(int) YC_STACKFUL static void defers(int n) {
    yc_defer(printf(" cleaned"));
    yc_yield(n);
}

YC_GENERATOR(int) static void fill(int *place, int n) {
    yc_yield(0);
    *place = n;
}

YC_GENERATOR(int) YC_STACKFUL static void lends(int n) {
    int filled = 0;
    fill(&filled, n);
    yc_yield(filled);
}

YC_GENERATOR(int) static void yield_target(const int *place) {
    yc_yield(*place);
}

YC_GENERATOR(int) YC_STACKFUL static void lends_to_be_yielded(int n) {
    yield_target(&n);
}

YC_GENERATOR(int) YC_STACKFUL static void fill_on_a_stack(int *place, int n) {
    fill(place, n);
}

YC_GENERATOR(int) static void pass_on(int *place, int n) {
    fill_on_a_stack(place, n);
}

YC_GENERATOR(int) YC_STACKFUL static void lends_to_a_second_fiber(int n) {
    int filled = 0;
    pass_on(&filled, n);
    yc_yield(filled);
}

YC_GENERATOR(int) YC_STACKFUL static void publishes(int n) {
    publish(&n);
    yc_yield(*published);
    publish(NULL);
}

YC_GENERATOR(int) YC_STACKFUL static void calls_a_publisher(int n) {
    publishes(n);
}

YC_GENERATOR(int) static void takes_from_its_stack(int n) {
    int *place = (int *)__builtin_alloca(sizeof n);
    *place = n;
    yc_yield(*place);
}

YC_GENERATOR(int) void has_a_row(int n) {
    int row[n];
    row[0] = n;
    yc_yield(row[0]);
}

int main(void) {
    DRIVE(shows, 3);
    DRIVE(defers, 1);
    DRIVE(lends, 5);
    DRIVE(lends_to_be_yielded, 2);
    DRIVE(lends_to_a_second_fiber, 6);
    DRIVE(publishes, 4);
    DRIVE(calls_a_publisher, 9);
    DRIVE(takes_from_its_stack, 8);
    return 0;
}
