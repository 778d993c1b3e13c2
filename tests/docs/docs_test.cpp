#include "support/sandbox.h"

#include <algorithm>

namespace yieldc::test {
namespace {

namespace fs = std::filesystem;

class Manual : public Sandbox {
protected:
    Manual() { install(); }

    [[nodiscard]] Outcome check(const fs::path &page) const {
        return run("python3 \"$SOURCE/tests/docs/check_page.py\" " + shellQuoted(page) + " prefix");
    }
};

std::vector<std::string> pages() {
    std::vector<std::string> paths{"README.md"};
    for (const auto &entry : fs::directory_iterator(sourceFolder() / "docs")) {
        if (entry.path().extension() == ".md")
            paths.push_back("docs" / entry.path().filename());
    }
    std::ranges::sort(paths);
    return paths;
}

class EachPage : public Manual, public ::testing::WithParamInterface<std::string> {};

INSTANTIATE_TEST_SUITE_P(Manual, EachPage, ::testing::ValuesIn(pages()));

TEST_P(EachPage, ShowsWhatHappens) {
    const Outcome outcome = check(sourceFolder() / GetParam());
    EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
}

TEST_F(Manual, ReadmeListsEveryPage) {
    const std::string readme = readFile(sourceFolder() / "README.md");
    for (const std::string &page : pages())
        EXPECT_TRUE(page == "README.md" || readme.find("(" + page + ")") != std::string::npos)
            << page;
}

TEST_F(Manual, ReferencesListEveryOption) {
    const std::string options = " | grep -oE '^[ |`]+--?[a-z][a-z-]*' | tr -d ' |`' | sort -u";
    const std::string inHelp = sh("yieldc --help" + options);
    EXPECT_EQ(sh("sed -n '/^| Option /,/^$/p' \"$SOURCE/docs/command-line.md\"" + options), inHelp);
    EXPECT_EQ(sh("groff -man -Tascii -P-cbou prefix/share/man/man1/yieldc.1 | grep '^ \\{7\\}-'" +
                 options),
              inHelp);
    EXPECT_EQ(sh("groff -man -ww -z prefix/share/man/man1/yieldc.1 2>&1"), "");
}

TEST_F(Manual, AWrongPageIsCaught) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"```c\nvoid f(void) { yc_yield(); }\n```\n", "ended with status 1"},
        {"```c\nint main(void) { return 3; }\n```\n", "ended with status 3"},
        {"```c limit=variadic\nint a;\nint b;\n```\n", "doesn't say 'variadic'"},
        {"```c limit=error\nint a\nint b\n```\n", "of the mend, yieldc says"},
        {"```console\n$ echo one; echo two\n...\nthree\n```\n", "instead of"},
        {"```c from=README.md\nno such words\n```\n", "not in README.md"},
        {"```c file=a.c\nint a;\n```\n", "no console block follows a.c"},
        {"```\nint a;\n```\n", "doesn't say how to test"},
        {"# Title\n[good](#title), [bad](#other)\n", "#other leads nowhere"},
    };
    for (const auto &[page, problem] : cases) {
        write("page.md", page);
        const Outcome outcome = check("page.md");
        EXPECT_EQ(outcome.status, 1) << page;
        EXPECT_THAT(outcome.out, HasSubstr(problem));
    }
}

} // namespace
} // namespace yieldc::test
