#include "check.h"

struct person;
extern struct person *someone;
extern int table[];

YC_GENERATOR(int) static void by_member(void);
YC_GENERATOR(int) static void by_length(void);

// warning: this call allocates
YC_GENERATOR(int) static void caller(void) {
    by_member();
    by_length();
}

struct person {
    char name[12];
};
struct person *someone;
int table[5];

YC_GENERATOR(int) static void by_member(void) {
    char name[sizeof someone->name] = {1};
    yc_yield(0);
    yc_yield(name[0] + (int)sizeof name);
}

YC_GENERATOR(int) static void by_length(void) {
    char flags[sizeof table / sizeof *table] = {1};
    yc_yield(0);
    yc_yield(flags[0] + (int)sizeof flags);
}

int main(void) {
    GENERATE(caller, "0 13 0 6");
    return finish();
}
