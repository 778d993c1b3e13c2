// flags: -std=gnu11
/* yieldc looks into a helper's body to see whether it keeps an address. Each of these does. */
#include "check.h"

#include <string.h>

static int *kept;

static void through_a_local(int *address) {
    int *copy = address;
    kept = copy;
}

static void through_a_second_helper(int *address) {
    through_a_local(address + 0);
}

static void through_a_library_result(int *address) {
    kept = memset(address, 0, sizeof *address);
}

static void through_an_initialiser(int *address) {
    struct {
        int *member;
    } holder = {address};
    kept = holder.member;
}

static void through_an_increment(int *address) {
    kept = address++;
}

static void through_an_assignment(int *address) {
    kept = (address += 0);
}

static void through_a_subscript(int *address) {
    kept = &address[0];
}

static void through_a_choice(int *address) {
    kept = opaque(1) ? address : NULL;
}

static void through_a_comma(int *address) {
    kept = (opaque(0), address);
}

#define HELPERS(X)                                                                                 \
    X(through_a_local)                                                                             \
    X(through_a_second_helper)                                                                     \
    X(through_a_library_result)                                                                    \
    X(through_an_initialiser)                                                                      \
    X(through_an_increment)                                                                        \
    X(through_an_assignment)                                                                       \
    X(through_a_subscript)                                                                         \
    X(through_a_choice)                                                                            \
    X(through_a_comma)

#define DEFINE(helper)                                                                             \
    YC_COROUTINE static void lends_##helper(void) {                                                \
        int local = 0;                                                                             \
        helper(&local);                                                                            \
        yc_yield();                                                                                \
        *kept = 5;                                                                                 \
        yc_yield();                                                                                \
        expect(local, 5);                                                                          \
    }
HELPERS(DEFINE)

int main(void) {
#define DRIVE(helper) RUN(lends_##helper);
    HELPERS(DRIVE)
    return finish();
}
