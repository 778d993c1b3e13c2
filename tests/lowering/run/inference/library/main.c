// options: --infer
/* The library comes first, and knows nothing of yieldc. */
#include "parser/parser.inc"

#include "check.h"
#include "uses_the_header.h"

YC_RECEIVER(char) static int next_byte(void *user) {
    char c;
    (void)user;
    return yc_receive(&c) ? c : -1;
}

static int from_text(void *user) {
    const char **text = user;
    return **text != '\0' ? *(*text)++ : -1;
}

static int on_progress(void *user) {
    (void)user;
    return 0;
}

YC_RECEIVER(char) static int parse_pushed(void) {
    const struct source source = {next_byte, on_progress, NULL};
    return parse(&source);
}

int main(void) {
    const char *text = "(1(23)4)";
    struct source blocking = {from_text, on_progress, NULL};
    yc_frame(parse_pushed) frame;
    int result = 0;
    blocking.user = &text;
    expect(parse(&blocking), 10);

    yc_init(parse_pushed, &frame);
    for (text = "((9)8)"; record(yc_resume(parse_pushed, &frame), NULL); text++)
        yc_send(parse_pushed, &frame, *text);
    yc_result(parse_pushed, &frame, &result);
    expect(result, 17);
    expect(suspensions(), 6);
    expect(parses_so_far(), 2);
    expect(line_of_parse, 29);
    expect(SOURCE_VERSION, 3);
    return finish();
}
