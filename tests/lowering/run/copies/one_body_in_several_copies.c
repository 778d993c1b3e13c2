/* A start function and a step are one function to the program. Each body here runs partly in the
 * one and partly in the other. */
// flags: -std=gnu99
#include "check.h"

#include <stdlib.h>

YC_GENERATOR(int) static void pause_if(int wanted) {
    if (wanted)
        yc_yield();
}

YC_GENERATOR(int) static int count_calls(int pauses) {
    static int calls;
    static const int *seen;
    expect(seen == NULL || seen == &calls, 1);
    pause_if(pauses);
    seen = &calls;
    return ++calls;
}

#define NEXT_TICKET(ticket)                                                                        \
    do {                                                                                           \
        static int issued;                                                                         \
        (ticket) = ++issued;                                                                       \
    } while (0)

YC_GENERATOR(int) static int static_in_a_macro(int pauses) {
    int ticket;
    pause_if(pauses);
    NEXT_TICKET(ticket);
    return ticket;
}

#define SCALE 2

YC_GENERATOR(int) static int redefines_a_macro(int pauses) {
    int sum = 0;
    for (int i = 0; i < 3; i++) {
        pause_if(pauses && i == 1);
        sum += SCALE;
#undef SCALE
#define SCALE 100
#if SCALE == 100
        sum += SCALE;
#else
        sum = -1;
#endif
    }
    return sum;
}

enum { COUNTED_BEFORE = __COUNTER__ };

YC_GENERATOR(int) static void names_its_place(int pauses) {
    pause_if(pauses);
    expect_text(__func__, "names_its_place");
    expect(__LINE__, 58);
    expect(__COUNTER__, COUNTED_BEFORE + 1);
}

enum { COUNTED_AFTER = __COUNTER__ };

YC_GENERATOR(int) static int shares_a_local_type(int pauses) {
    struct cell {
        int value;
    };
    void *memory = malloc(sizeof(struct cell));
    int value;
    ((struct cell *)memory)->value = 7;
    pause_if(pauses);
    value = ((struct cell *)memory)->value;
    free(memory);
    return value;
}

YC_GENERATOR(int) static int packs_what_follows(int pauses) {
    pause_if(pauses);
    {
        const int loose = sizeof(struct { char c; int i; });
#pragma pack(1)
        return loose - (int)sizeof(struct { char c; int i; });
    }
}
#pragma pack()

typedef int item;

YC_GENERATOR(int) static int hides_a_type(int item, volatile int kept, int unused, int pauses) {
    int *address = &item;
    (void)unused;
    pause_if(pauses);
    return *address + kept;
}

YC_GENERATOR(int) static void all(void) {
    for (int round = 0; round < 4; round++) {
        const int pauses = round % 2;
        expect(count_calls(pauses), round + 1);
        expect(static_in_a_macro(pauses), round + 1);
        expect(redefines_a_macro(pauses), 306);
        names_its_place(pauses);
        expect(shares_a_local_type(pauses), 7);
        expect(packs_what_follows(pauses), packs_what_follows(0));
        expect(hides_a_type(3, 4, 5, pauses), 7);
    }
}

int main(void) {
    RUN(all);
    expect(suspensions(), 14);
    expect(SCALE, 100);
    expect(COUNTED_AFTER, COUNTED_BEFORE + 2);
    return finish();
}
