#include "check.h"
#include "reader_macros.h"

YC_GENERATOR(int) static int echo(int value) {
    yc_yield(value);
    return value;
}

YC_GENERATOR(int) static void from_a_header(void) {
    int buffer[3] = {1, 2, 3}, position = 0, limit = 3, word;
    GETWORD(word);
    note(word);
    note(GETWORD(word));
    FOR_EACH(item, buffer) {
        FOR_EACH(other, buffer) {
            if (*other > *item)
                break;
            if (*other == *item)
                EMIT_TWO(*item, 10 * *other);
        }
    }
}

#define PAUSE yc_yield(0)
#define GIVE yc_yield
#define ALIAS echo
#define APPLY(function, ...) function(__VA_ARGS__)
#define PASTE(a, b) a##b
#define NOTHING
#define TWO_STATEMENTS                                                                             \
    yc_yield(6);                                                                                   \
    yc_yield(7);
#define RETURN_IF(condition)                                                                       \
    if (condition)                                                                                 \
    return

YC_GENERATOR(int) static void spelled_indirectly(void) {
    yc_defer(mark("left"););
    PAUSE;
    GIVE(1);
    ALIAS(2);
    APPLY(echo, 3);
    PASTE(ec, ho)(4);
    NOTHING APPLY(yc_yield, 5) NOTHING;
    TWO_STATEMENTS
    RETURN_IF(opaque(0));
    RETURN_IF(echo(8));
    mark("unreachable");
}

#define BEGIN {
#define END }
#define OPEN_CALL echo(
#define PLUS_ECHO +echo
#define UNLESS(condition) if (!(condition))
#define HALF_A_SUM echo(1) + 2
#define SCOPE(name) for (int once = (mark(name), 1); once; once = 0, yc_yield(9))

// clang-format off
YC_GENERATOR(int) static void pieces_of_syntax(void) BEGIN
    int kept = OPEN_CALL 5) * 2;
    UNLESS(echo(0)) BEGIN
        yc_defer(mark("end"););
        note(kept PLUS_ECHO(3));
    END
    note(HALF_A_SUM * 10);
    SCOPE("scope") continue;
END
// clang-format on

#define DECLARE_PAIR(name, value) int name##_a[1] = {value}, name##_b = echo(value + 1)
#define SWAP(T, a, b)                                                                              \
    do {                                                                                           \
        T swapped = a;                                                                             \
        yc_yield(0);                                                                               \
        a = b;                                                                                     \
        b = swapped;                                                                               \
    } while (0)
#define FIRST pair_a[0]
#define FIELD_AND_LOCAL(name) (holder.name + name[0])
#define ON_EXIT(word) yc_defer(mark(#word);)

YC_GENERATOR(int) static void declarations_and_frame_variables(void) {
    DECLARE_PAIR(pair, 1);
    struct {
        int pair_a;
    } holder = {40};
    ON_EXIT(bye);
    SWAP(int, FIRST, pair_b);
    note(FIRST * 10 + pair_b);
    note(FIELD_AND_LOCAL(pair_a));
}

#define DEFINE_REPEAT(name, T, count)                                                              \
    YC_GENERATOR(int) static T name(void) {                                                        \
        T total[1] = {0};                                                                          \
        for (int i = 0; i < (count); i++)                                                          \
            total[0] += (T)echo(i);                                                                \
        mark(__func__);                                                                            \
        return total[0];                                                                           \
    }
#define DEFINE_BOTH DEFINE_REPEAT(twice, char, 2) static int between = 4; DEFINE_REPEAT(thrice, long, 3)
#define TASK(name) YC_GENERATOR(int) static void task_##name(void)

DEFINE_BOTH

TASK(sum) {
    const int first = twice();
    note(first + (int)thrice() + between);
}

int main(void) {
    GENERATE(from_a_header, "12 -1 31 1 10 2 20 3 30");
    GENERATE(spelled_indirectly, "0 1 2 3 4 5 6 7 8 left");
    GENERATE(pieces_of_syntax, "5 0 3 13 end 1 21 scope 9");
    GENERATE(declarations_and_frame_variables, "2 0 21 42 bye");
    GENERATE(task_sum, "0 1 twice 0 1 2 thrice 8");
    return finish();
}
