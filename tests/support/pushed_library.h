// A library in lib/ that knows nothing of yieldc, and app.c, which feeds it a byte at a time.
#pragma once

#include <map>
#include <string>

namespace yieldc::test {

// The library's result when it blocks, its result when it is pushed, and how often it paused.
inline const std::string pushedOutput = "6 6 4";

inline const std::map<std::string, std::string> pushedLibrary{
    {"lib/parse.h", R"(typedef int (*reader)(void);
int parse(reader read);
int read_digit(reader read);
int sum(int a, int b, reader read);
)"},
    {"lib/parse.c", R"(#include "parse.h"
int parse(reader read) {
    int total = 0, digit;
    while ((digit = read_digit(read)) >= 0)
        total = sum(total, digit, read);
    return total;
}
)"},
    {"lib/read.c", R"(#include "parse.h"
static int value(int c) { return c ? c - '0' : -1; }
int read_digit(reader read) { return value(read()); }
)"},
    {"lib/sum.c", R"(#include "parse.h"
#include <stdlib.h>
static int value(int n) { return n; }
int sum(int a, int b, reader read) {
    (void)read;
#ifdef CHECKED
    if (b > 9)
        abort();
#endif
#ifdef READS
    read_digit(read);
#endif
    return a + value(b);
}
)"},
    {"app.c", R"(#include <parse.h>
#include <stdio.h>
#include <yieldc.h>
static const char *text = "123";
static int blocking(void) { return *text++; }
YC_RECEIVER(char) static int next(void) {
    char c;
    return yc_receive(&c) ? c : 0;
}
YC_RECEIVER(char) int pushed(void) { return parse(next); }
int main(void) {
    yc_frame(pushed) frame;
    int pauses = 0, total;
    yc_init(pushed, &frame);
    while (yc_resume(pushed, &frame) == YC_NEEDS_INPUT)
        yc_send(pushed, &frame, "123"[pauses++]);
    yc_result(pushed, &frame, &total);
    printf("%d %d %d", parse(blocking), total, pauses);
    return 0;
}
)"},
};

} // namespace yieldc::test
