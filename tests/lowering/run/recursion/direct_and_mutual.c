#include "check.h"

struct tree {
    const struct tree *left, *right;
    int value;
};

YC_GENERATOR(int) static int walk(const struct tree *tree) {
    if (!tree)
        return 0;
    const int left = walk(tree->left);
    yc_yield(tree->value);
    return left + 1 + walk(tree->right);
}

YC_GENERATOR(int) static void walks(void) {
    const struct tree one = {NULL, NULL, 1}, three = {NULL, NULL, 3}, five = {NULL, NULL, 5};
    const struct tree two = {&one, &three, 2}, four = {&two, &five, 4};
    expect(walk(&four), 5);
}

YC_COROUTINE static long long fibonacci(int n) {
    yc_yield();
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

YC_COROUTINE static int ackermann(int m, int n) {
    if (m == 0)
        return yc_yield(), n + 1;
    return ackermann(m - 1, n == 0 ? 1 : ackermann(m, n - 1));
}

struct link {
    const struct link *outer;
    int depth;
};

YC_COROUTINE static struct link sums_links(const struct link *outer, int depth) {
    struct link link = {outer, depth};
    yc_yield();
    if (depth < 5)
        return sums_links(&link, depth + 1);
    for (; outer; outer = outer->outer)
        link.depth += outer->depth;
    return link;
}

YC_COROUTINE static void computes(void) {
    expect(fibonacci(10), 55);
    expect(suspensions(), 177);
    expect(ackermann(2, 3), 9);
    expect(sums_links(NULL, 1).depth, 15);
}

/* A recursive descent parser, whose cycle is entered from an embedded frame and leaves to one. */
YC_RECEIVER(char) static int expression(char *ahead);

YC_RECEIVER(char) static char advance(char *ahead) {
    const char taken = *ahead;
    if (!yc_receive(ahead))
        *ahead = '\0';
    return taken;
}

YC_RECEIVER(char) static int factor(char *ahead) {
    if (*ahead != '(')
        return advance(ahead) - '0';
    yc_defer(mark(")"););
    advance(ahead);
    const int value = expression(ahead);
    advance(ahead);
    return value;
}

YC_RECEIVER(char) static int term(char *ahead) {
    int value = factor(ahead);
    while (*ahead == '*' && advance(ahead))
        value *= factor(ahead);
    return value;
}

YC_RECEIVER(char) static int expression(char *ahead) {
    const int value = term(ahead);
    return *ahead == '+' && advance(ahead) ? value + expression(ahead) : value;
}

YC_RECEIVER(char) static int parse(void) {
    char ahead = '\0';
    yc_defer(mark("parse"););
    advance(&ahead);
    return expression(&ahead);
}

static void feed(yc_frame(parse) *frame, const char *text) {
    yc_init(parse, frame);
    for (; *text; text++) {
        yc_send(parse, frame, *text);
        expect(yc_resume(parse, frame), YC_NEEDS_INPUT);
    }
}

int main(void) {
    yc_frame(parse) whole, cancelled;
    int value = 0;
    GENERATE(walks, "1 2 3 4 5");
    RUN(computes);
    feed(&cancelled, "(1+((2");
    feed(&whole, "2*(3+4*(1+1))+5");
    yc_close(parse, &whole);
    expect(yc_resume(parse, &whole), YC_DONE);
    yc_result(parse, &whole, &value);
    expect(value, 27);
    yc_destroy(parse, &cancelled);
    expect_text(take_trace(), ") ) parse ) ) ) parse");
    return finish();
}
