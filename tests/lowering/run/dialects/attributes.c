// flags: -std=gnu2x
// skip: tcc
#include "check.h"

YC_GENERATOR(int) static void aligned_in_brackets(void) {
    char before = 1;
    [[gnu::aligned(32)]] char first[3] = {2};
    char second [[__gnu__::__aligned__(64)]] = 3;
    escape(&before);
    yc_yield(is_aligned(first, 32) + is_aligned(&second, 64));
    yc_yield(before + first[0] + second);
}

YC_GENERATOR(int) _Noreturn static void counts_for_ever(int from) {
    for (;;)
        yc_yield(from++);
}

YC_GENERATOR(int) __attribute__((noreturn)) static void defers_for_ever(void) {
    yc_defer(mark("deferred"));
    counts_for_ever(5);
}

YC_GENERATOR(int) static int ends_in_one(void) {
    if (opaque(0))
        return 1;
    defers_for_ever();
}

YC_GENERATOR(int) static void cleanup_declared_inside(void) {
    void note_pointee(int *);
    int value __attribute__((cleanup(note_pointee))) = 7;
    yc_yield(1);
}

void note_pointee(int *value) {
    note(*value);
}

YC_COROUTINE static void names_itself(void) {
    yc_yield();
    mark(__builtin_FUNCTION());
}

int main(void) {
    GENERATE(aligned_in_brackets, "2 6");
    CANCEL(ends_in_one, 2, "| deferred");
    GENERATE(cleanup_declared_inside, "1 7");
    RUN(names_itself);
    expect_text(take_trace(), "names_itself");
    return finish();
}
