// Messages on the standard error, for misuse that has no status to be reported in.
#pragma once

namespace yc::runtime {

// Each prints "where: message".
[[gnu::cold]] void warn(const char *where, const char *message);
[[noreturn, gnu::cold]] void fatal(const char *where, const char *message);

// These two are safe in a signal handler.
void write_text(const char *text);
void write_number(unsigned long number);

} // namespace yc::runtime
