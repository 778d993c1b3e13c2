#define __has_builtin(name) 0 // Clang expands the library, but GCC may compile it
#define FMT_HEADER_ONLY
#include <fmt/format.h>
// The headers above are under test.
#include <cstdio>

// The library reaches its writers through visitors and operators, which stay ordinary.
template <class T>
void write_padded(T value, fmt::presentation_type type, int precision, fmt::align_t align) {
    fmt::basic_format_specs<char> specs;
    specs.type = type;
    specs.precision = precision;
    specs.width = 12;
    specs.align = align;
    specs.alt = precision == 3;
    fmt::memory_buffer text;
    fmt::detail::write<char>(fmt::appender(text), value, specs, {});
    std::printf("[%s]\n", fmt::to_string(text).c_str());
}

void format(fmt::string_view text) {
    try {
        std::printf(
            "%s\n",
            fmt::format(fmt::runtime(text), 42, "text", 2.5, fmt::arg("name", 'c')).c_str());
    } catch (const fmt::format_error &error) {
        std::printf("%s\n", error.what());
    }
}

int exercise(int) {
    using type = fmt::presentation_type;
    for (const char *text : {"{}", "{} and {:>8} {{}} {:+.3e}", "{2:{0}} {name:*^5} {0:#x}", "{",
                             "{9}", "{1:d}", "a long text } that closes too early, or too often"})
        format(text);
    for (const double number : {0.0, -1.5, 3.141592653589793, 1e-300, 1e100, 1 / 3.0}) {
        std::printf("%s\n", fmt::to_string(number).c_str());
        for (const int precision : {-1, 3, 30}) {
            write_padded(number, type::general_lower, precision, fmt::align::center);
            write_padded(number, type::fixed_lower, precision, fmt::align::numeric);
        }
    }
    for (const type base : {type::dec, type::hex_upper, type::bin_lower, type::oct})
        write_padded(-123456789, base, -1, fmt::align::left);
    write_padded(fmt::string_view("caf\xC3\xA9\t\"\xF0\x9F\x98\x80\""), type::debug, -1,
                 fmt::align::right);
    return 0;
}
