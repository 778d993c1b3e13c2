#include <toml.hpp>
// The headers above are under test.
#include <cstdio>
#include <sstream>

void reprint(const char *text) {
    std::istringstream stream(text);
    try {
        const auto value = toml::parse<toml::discard_comments, std::map>(stream, "input");
        std::printf("%s\n", toml::format(value).c_str());
    } catch (const toml::exception &error) {
        std::printf("%s\n", error.what());
    }
}

int exercise(int) {
    reprint("title = \"caf\\u00e9\" # a comment\n"
            "numbers = [1_000, 0xff, -2.5e3, true]\n"
            "[owner]\nborn = 1979-05-27T07:32:00.5-08:00\npath.to = {file = 'C:\\a'}\n"
            "[[items]]\ntext = \"\"\"two\nlines\"\"\"\n");
    for (const char *text : {"a = 1\na = 2", "a = [1, ", "[a\n"})
        reprint(text);
    return 0;
}
