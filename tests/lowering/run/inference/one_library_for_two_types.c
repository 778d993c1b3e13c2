// options: --infer
// skip: call-types
#include "check.h"

typedef void visitor(void *user, int item);

static void walk(int from, int to, visitor *visit, void *user) {
    if (from == to) {
        visit(user, from);
        return;
    }
    walk(from, (from + to) / 2, visit, user);
    walk(((from + to) / 2) + 1, to, visit, user);
}

YC_GENERATOR(int) static void on_number(void *user, int item) {
    (void)user;
    yc_yield(item);
}

YC_GENERATOR(const char *) static void say(const char *word) {
    yc_yield(word);
}

/* Its types come after the function that calls it through a pointer. */
typedef struct {
    const char *words[3];
} vocabulary;

static void on_word(vocabulary *known, int item) {
    say(known->words[item]);
}

static void count(void *user, int item) {
    *(int *)user += item;
}

YC_GENERATOR(int) static void numbers(void) {
    int total = 0;
    walk(1, 4, on_number, NULL);
    walk(1, 4, count, &total);
    yc_yield(total);
}

YC_GENERATOR(const char *) static void words(void) {
    vocabulary known = {{"a", "b", "c"}};
    walk(0, 2, (visitor *)(void (*)(void))on_word, &known);
}

int main(void) {
    yc_frame(words) frame;
    const char *word = NULL;
    int total = 0;
    GENERATE(numbers, "1 2 3 4 10");
    yc_init(words, &frame);
    while (yc_next(words, &frame, &word) == YC_VALUE)
        mark(word);
    expect_text(take_trace(), "a b c");
    walk(1, 3, count, &total);
    expect(total, 6);
    return finish();
}
