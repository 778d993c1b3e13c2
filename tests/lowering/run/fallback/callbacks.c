// engine: compare any
// engine: sorts stackful
// engine: visit any
// engine: walks stackful
#include "check.h"

#include <stdlib.h>

// may-warn: pointer|address|callback
YC_GENERATOR(int) static int compare(const void *a, const void *b) {
    yc_yield();
    return *(const int *)a - *(const int *)b;
}

// warning: pointer|address|callback
YC_GENERATOR(int) static void sorts(void) {
    int values[4] = {3, 1, 4, 2};
    qsort(values, 4, sizeof *values, compare);
    expect(suspensions() >= 3, 1);
    for (int i = 0; i < 4; i++)
        yc_yield(values[i]);
}

/* Ordinary code, which hands out the address of its own local. */
static void for_each_name(char first, void (*visitor)(char *)) {
    char name[2] = {first, '\0'};
    for (; name[0] < first + 2; name[0]++)
        visitor(name);
}

// may-warn: pointer|address|callback
YC_GENERATOR(char *) static void visit(char *name) {
    yc_defer(mark("visit"););
    yc_yield(name);
}

// warning: pointer|address|callback
YC_GENERATOR(char *) static void walks(char first) {
    yc_defer(mark("walk"););
    for_each_name(first, visit);
    visit("direct");
}

int main(void) {
    yc_frame(walks) a, b;
    char *from_a = NULL, *from_b = NULL;
    GENERATE(sorts, "1 2 3 4");
    yc_init(walks, &a, 'a');
    yc_init(walks, &b, 'x');
    for (int i = 0; i < 3; i++) {
        yc_next(walks, &a, &from_a);
        if (i < 2)
            yc_next(walks, &b, &from_b);
        mark(from_a);
        mark(from_b);
    }
    expect(yc_resume(walks, &a), YC_DONE);
    yc_destroy(walks, &b);
    expect_text(take_trace(), "a x visit visit b y visit direct y visit walk visit walk");
    return finish();
}
