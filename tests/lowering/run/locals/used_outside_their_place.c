#include "check.h"

#include <stdlib.h>

typedef struct node {
    int value;
} node;

YC_COROUTINE static void *allocate(size_t size) {
    yc_yield();
    return calloc(1, size);
}

YC_COROUTINE static void named_in_its_own_initialiser(void) {
    node *node = allocate(sizeof *node);
    yc_yield();
    expect(node->value, 0);
    free(node);
}

YC_COROUTINE static void changed_in_an_array_bound(void) {
    int count = opaque(2);
    yc_yield();
    expect(sizeof(char[count++]), 2);
    yc_yield();
    expect(count, 3);
}

YC_GENERATOR(int) static void declared_in_a_loop_clause(void) {
    for (int cells[2] = {4, 5}, i = 0; i < 2; i++)
        yc_yield(cells[i]);
    for (char text[2] = "a"; text[0] < 'c'; text[0]++)
        yc_yield(text[0] - 'a');
}

int main(void) {
    RUN(named_in_its_own_initialiser);
    RUN(changed_in_an_array_bound);
    GENERATE(declared_in_a_loop_clause, "4 5 0 1");
    return finish();
}
