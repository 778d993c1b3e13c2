// skip: tcc
// flags: -std=gnu11
#include "check.h"

enum { COUNTED_FIRST = __COUNTER__ };
static int level = 1, stride = 1;
typedef int word;

YC_GENERATOR(int) static int given(int value) {
    yc_yield(value);
    return value;
}

YC_GENERATOR(int) static void counts(void) {
    yc_yield(__COUNTER__);
#if __COUNTER__ == 2
    yc_yield(__COUNTER__);
#endif
}
#include "counts_later.h"

#define WIRE_FORMAT(name) _Pragma("pack(push, 1)") struct name { char bytes[__COUNTER__]; int word; }; _Pragma("pack(pop)")
WIRE_FORMAT(packet)

#define level 2
YC_GENERATOR(int) static void undefines(void) {
#undef level
    yc_defer(note(level));
    yc_yield(0);
}

YC_GENERATOR(int) static void defines(void) {
    for (int i = 10; i < 12; i += given(stride)) {
#define stride 2
        note(i);
    }
}

#define word char
YC_GENERATOR(int) static void callee(void);
YC_GENERATOR(int) static void caller(void) {
    callee();
}
#undef word
YC_GENERATOR(int) static void callee(void) {
    word wide = opaque(300);
    yc_yield(0);
    note(wide);
}

#define LENGTH 8
#pragma push_macro("LENGTH")
#undef LENGTH
#define LENGTH 2
YC_GENERATOR(int) static void pops(void) {
    _Pragma("pop_macro(\"LENGTH\")") char bytes[LENGTH] = {1};
    yc_yield(0);
    note((int)sizeof bytes + bytes[0]);
}

int main(void) {
    GENERATE(counts, "1 3");
    expect(COUNTED_FIRST + COUNTED_LATER, 4);
    expect(sizeof(struct packet), 5 + sizeof(int));
GENERATE(undefines, "0 1");
    GENERATE(defines, "10 1 11 1");
    GENERATE(caller, "0 300");
    GENERATE(pops, "0 9");
    return finish();
}
