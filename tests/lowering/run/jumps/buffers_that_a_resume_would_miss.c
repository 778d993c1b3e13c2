// options: --infer
// engine: nests_in_a_loop stackful
// engine: frees_in_a_twin stackful
// engine: frees_a_global stackful
// engine: frees_an_alias stackful
#include "check.h"

#include <setjmp.h>
#include <stdlib.h>

struct parser {
    int depth;
    jmp_buf on_error;
};

static struct parser *current;

static struct parser *new_parser(void) {
    return (struct parser *)calloc(1, sizeof(struct parser));
}

static void fail(struct parser *parser) {
    yc_yield();
    longjmp(parser->on_error, 1);
}

static void close_parser(struct parser *parser) {
    free(parser);
    yc_yield();
}

// may-warn: calls setjmp in a loop, and may set several buffers
YC_GENERATOR(int) static void nests_in_a_loop(void) {
    static struct parser handlers[2];
    for (volatile int i = 0; i < 2; i++)
        if (setjmp(handlers[i].on_error)) {
            yc_yield(7);
            return;
        }
    fail(&handlers[0]);
}

// may-warn: suspends after a call may have freed the buffer
YC_GENERATOR(int) static void frees_in_a_twin(void) {
    struct parser *parser = new_parser();
    if (setjmp(parser->on_error) == 0)
        fail(parser);
    close_parser(parser);
    yc_yield(1);
}

// may-warn: suspends after a call may have freed the buffer
YC_GENERATOR(int) static void frees_a_global(void) {
    current = new_parser();
    if (setjmp(current->on_error) == 0)
        fail(current);
    free(current);
    yc_yield(2);
}

// may-warn: suspends after a call may have freed the buffer
YC_GENERATOR(int) static void frees_an_alias(void) {
    struct parser *parser = new_parser();
    jmp_buf *buffer = &parser->on_error;
    if (setjmp(*buffer) == 0)
        fail(parser);
    free(parser);
    yc_yield(3);
}

/* The rest need no stack. */
YC_GENERATOR(int) static void retries_on_one_buffer(void) {
    struct parser *parser = new_parser();
    while (parser->depth < 2) {
        if (setjmp(parser->on_error) == 0)
            fail(parser);
        yc_yield(++parser->depth);
    }
    free(parser);
}

YC_GENERATOR(int) static void has_a_buffer_for_each_round(void) {
    for (volatile int round = 0; round < 2; round++) {
        struct parser *parser = new_parser();
        if (setjmp(parser->on_error) == 0)
            fail(parser);
        yc_yield(round + parser->depth);
        free(parser);
    }
}

/* Nothing pauses while this copy is of use. */
static void reset(struct parser *parser) {
    struct parser fresh = {0};
    *parser = fresh;
}

int main(void) {
    struct parser unused;
    reset(&unused);
    GENERATE(nests_in_a_loop, "7");
    GENERATE(frees_in_a_twin, "1");
    GENERATE(frees_a_global, "2");
    GENERATE(frees_an_alias, "3");
    GENERATE(retries_on_one_buffer, "1 2");
    GENERATE(has_a_buffer_for_each_round, "0 1");
    return finish();
}
