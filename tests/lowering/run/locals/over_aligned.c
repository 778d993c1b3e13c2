// tcc does not align its own stack beyond 16 bytes.
// flags: -std=c11 -pedantic
// skip: tcc
#include "check.h"

#include <stdalign.h>

struct line {
    alignas(64) char bytes[64];
};

YC_COROUTINE static void leaf(struct line parameter) {
    char before = 1;
    alignas(64) char by_specifier[3] = {2};
    _Alignas(struct line) int by_type = 3;
    int by_attribute __attribute__((aligned(128))) = 4;
    struct line *literal = &(struct line){{5}};
    escape(&before);
    yc_yield();
    expect(is_aligned(by_specifier, 64) && is_aligned(&by_type, 64), 1);
    expect(is_aligned(&by_attribute, 128) && is_aligned(literal, 64), 1);
    expect(is_aligned(&parameter, 64), 1);
    expect(by_specifier[0] + by_type + by_attribute + literal->bytes[0] + parameter.bytes[0], 20);
}

YC_COROUTINE static void embedded(void) {
    char odd[3] = {6};
    leaf((struct line){{odd[0]}});
    escape(odd);
}

YC_COROUTINE static void descend(int depth) {
    alignas(64) char local[1] = {(char)depth};
    if (depth > 0)
        descend(depth - 1);
    else
        embedded();
    expect(is_aligned(local, 64) && local[0] == depth, 1);
}

YC_GENERATOR(struct line) static struct line hands_over(void) {
    struct line line = {{7}};
    yc_yield(line);
    return line;
}

int main(void) {
    static unsigned char memory[1 << 14];
    yc_arena arena;
    yc_frame(hands_over) frame;
    struct line line = {{0}};
    RUN(embedded);
    for (int round = 0; round < 2; round++) {
        yc_handle allocated = yc_new(descend, 3);
        while (record(yc_handle_resume(allocated), NULL)) {
        }
        yc_handle_destroy(allocated);
        yc_set_allocator(round == 0 ? yc_arena_init(&arena, memory + 1, sizeof memory - 1) : NULL);
    }
    yc_init(hands_over, &frame);
    expect(yc_next(hands_over, &frame, &line), YC_VALUE);
    expect(line.bytes[0], 7);
    expect(yc_resume(hands_over, &frame), YC_DONE);
    return finish();
}
