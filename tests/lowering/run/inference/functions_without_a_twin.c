// options: --infer
// flags: -std=gnu11 -Wno-cast-function-type
// skip: tcc call-types
// engine: by_default stackful
// engine: other_name stackful
// engine: make_pair stackful
// engine: calls_a_weak_pointer stackful
// engine: passes_more_than_it_takes stackful
// engine: closes_on_leaving stackful
// engine: suspends_in_a_typedef stackful
// engine: suspends_in_a_parameter stackful
// engine: calls_an_extern_inline stackful
#include "check.h"

int next(int value);
int next(int value) {
    yc_yield();
    return value;
}

// warning: 'by_default' takes a stack for each call that may pause: it is weak
__attribute__((weak)) int by_default(int value) {
    return next(value);
}

// warning: it is an alias, and lies on the path top -> other_name -> next
int other_name(int value) __attribute__((alias("next")));

// warning: it defines a type in its signature
static struct pair {
    int first, second;
} make_pair(int value) {
    struct pair pair = {0, 0};
    pair.second = next(value);
    return pair;
}

// warning: it may call 'by_default', which is weak
static int calls_a_weak_pointer(void) {
    int (*volatile hook)(int) = by_default;
    return hook(4);
}

static void fill(int *item) {
    *item = next(5);
}

// warning: it may call 'fill' through a pointer of another type
static int passes_more_than_it_takes(void) {
    void (*volatile visit)(void *, void *) = (void (*)(void *, void *))fill;
    int item = 0;
    visit(&item, NULL);
    return item;
}

static void flush(int *value) {
    note(next(*value));
}

// warning: it may pause in the cleanup 'flush'
static void closes_on_leaving(void) {
    __attribute__((cleanup(flush))) int value = 6;
    escape(&value);
}

// warning: can't suspend in this array bound
static int suspends_in_a_typedef(void) {
    typedef char row[next(7)];
    return sizeof(row);
}

static int suspends_behind_a_pointer(void) {
    char(*row)[next(8)] = NULL;
    return sizeof *row;
}

// warning: it may pause in the array bound of a parameter
static int suspends_in_a_parameter(int size, const int items[next(size)]) {
    return items[0];
}

extern inline __attribute__((gnu_inline, always_inline)) int only_inline(int value) {
    return next(value);
}

// warning: it calls 'only_inline', which is extern inline
static int calls_an_extern_inline(void) {
    return only_inline(10);
}

YC_GENERATOR(int) static void top(void) {
    yc_yield(by_default(1));
    yc_yield(other_name(2));
    yc_yield(make_pair(3).second);
    yc_yield(calls_a_weak_pointer());
    yc_yield(passes_more_than_it_takes());
    closes_on_leaving();
    yc_yield(suspends_in_a_typedef());
    yc_yield(suspends_behind_a_pointer());
    yc_yield(suspends_in_a_parameter(1, (int[]){9}));
    yc_yield(calls_an_extern_inline());
}

int main(void) {
    GENERATE(top, "1 2 3 4 5 6 7 8 9 10");
    return finish();
}
