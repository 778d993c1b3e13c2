// skip: tcc
// flags: -std=gnu11
// engine: sized_by_a_local stackful
// engine: sized_by_an_alignment stackful
#include "check.h"

#include <string.h>

enum { WIDTH = 2 };

YC_GENERATOR(int) static int given(int value) {
    yc_yield(value);
    return value;
}

// Its struct must not take the name of the frame of `given`.
YC_GENERATOR(int) static void frame(void) {
    struct given {
        char tag;
        int value;
    } __attribute((packed)) packed = {1, 2};
    int vector __attribute__((vector_size(16), aligned(16)));
    memset(&vector, 0, sizeof vector);
    const int constant = given(0);
    __auto_type pointer = &constant;
    yc_yield((int)sizeof packed + packed.tag);
    yc_yield((int)sizeof vector + vector[3]);
    yc_yield(_Generic(pointer, const int *: 1, default: 2) + *pointer);
}

// warning: sizes a vector by the local 'WIDTH'
YC_GENERATOR(int) static void sized_by_a_local(void) {
    enum { WIDTH = 32 };
    char kept[WIDTH] = {1};
    yc_yield(0);
    typedef char vector __attribute__((vector_size(WIDTH)));
    note((int)sizeof(vector) * kept[0]);
}

// warning: depends on the alignment of 'aligned'
YC_GENERATOR(int) static void sized_by_an_alignment(void) {
    _Alignas(16) char aligned = 0;
    char kept[__alignof__(aligned)] = {0};
    yc_yield(aligned);
    note((int)sizeof kept + kept[0]);
}

int main(void) {
    GENERATE(frame, "0 6 16 1");
    GENERATE(sized_by_a_local, "0 32");
    GENERATE(sized_by_an_alignment, "0 16");
    return finish();
}
