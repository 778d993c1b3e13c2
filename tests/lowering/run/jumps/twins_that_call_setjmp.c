// options: --infer
// flags: -std=gnu11
// skip: stackful
// engine: fail stackful
#include "check.h"

#include <setjmp.h>
#include <stdarg.h>

/* An unedited parser, whose errors jump. */
struct parser {
    int (*read)(void *source);
    void *source;
    jmp_buf on_error;
};

// may-warn: variadic
static void fail(struct parser *parser, ...) {
    va_list arguments;
    int code;
    va_start(arguments, parser);
    code = va_arg(arguments, int);
    va_end(arguments);
    while (parser->read(parser->source) != ';') { /* skips to the end of the statement */
    }
    longjmp(parser->on_error, code);
}

static int depth_of(struct parser *parser) {
    const int c = parser->read(parser->source);
    if (c == '!')
        longjmp(parser->on_error, 1);
    if (c == '?')
        fail(parser, 2);
    return c == '(' ? 1 + depth_of(parser) : 0;
}

static int parse(int (*read)(void *), void *source) {
    struct parser parser;
    parser.read = read;
    parser.source = source;
    switch (setjmp(parser.on_error)) {
    case 0:
        return depth_of(&parser);
    case 1:
        return -1;
    default:
        return -2;
    }
}

static int read_text(void *source) {
    return *(*(const char **)source)++;
}

YC_GENERATOR(int) static int read_slowly(void *source) {
    yc_yield(0);
    return read_text(source);
}

YC_GENERATOR(int) static void parses(void) {
    const char *text = "((.((!((?x;", *other = "(((.";
    int depth = 0;
    for (int i = 0; i < 2; i++)
        note(parse(read_slowly, &text));
    yc_all(depth = parse(read_slowly, &text), parse(read_slowly, &other));
    note(depth);
}

int main(void) {
    const char *text = "((!";
    expect(parse(read_text, &text), -1);
    GENERATE(parses, "0 0 0 2 0 0 0 -1 0 0 0 0 0 0 0 0 0 -2");
    return finish();
}
