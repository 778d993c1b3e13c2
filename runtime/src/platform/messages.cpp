#include "messages.h"

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <unistd.h>

namespace yc::runtime {

void warn(const char *where, const char *message) {
    std::fprintf(stderr, "%s: %s\n", where, message);
}

void fatal(const char *where, const char *message) {
    warn(where, message);
    std::abort();
}

void write_text(const char *text) {
    [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, text, std::strlen(text));
}

void write_number(unsigned long number) {
    char digits[24] = {};
    char *first = digits + sizeof digits - 1;
    do
        *--first = static_cast<char>('0' + number % 10);
    while ((number /= 10) > 0);
    write_text(first);
}

} // namespace yc::runtime
