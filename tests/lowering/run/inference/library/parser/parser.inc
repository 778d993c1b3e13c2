#include "source.h"

static int line_of_parse;

static int count_parse(int more) {
    static int count;
    return count += more;
}

static int parses_so_far(void) {
    return count_parse(0);
}

static void report(const struct source *source) {
    source->progress(source->user);
}

static int parse_list(const struct source *source) {
    int total = 0, c;
    while ((c = read_from(source)) != ')' && c >= 0) {
        total += c == '(' ? parse_list(source) : c - '0';
        report(source);
    }
    return total;
}

static int parse(const struct source *source) {
    count_parse(1);
    line_of_parse = __LINE__;
    return read_from(source) == '(' ? parse_list(source) : -1;
}

/* These names are looked for beside this file, wherever it is pasted. */
#ifdef __has_include
#if !__has_include("version.h")
#error "the search has moved"
#endif
#endif
#define VERSION_HEADER "version.h"
#include VERSION_HEADER
