// A fixture for tests that write a program's text themselves.
#pragma once

#include "lowering.h"

namespace yieldc::test {

class Program : public Sandbox {
protected:
    // Saves `text` as in.c and gives its lowered form, which is also saved as out.c.
    std::string lower(const std::string &text, const std::string &options = "") const {
        write("in.c", text);
        sh("yieldc in.c -o out.c --engine=stackless " + options);
        return read("out.c");
    }

    static std::string compile(const std::string &compiler, const std::string &files) {
        return compiler + warnings + includes + " " + files + libraries + " -o program";
    }

    [[nodiscard]] std::string outputWith(const std::string &compiler,
                                         const std::string &files = "out.c") const {
        return sh(compile(compiler, files) + "\n./program");
    }
};

// A main that prints what the generator `numbers` yields.
inline const std::string printNumbers = R"(
int main(void) {
    static yc_frame(numbers) frame;
    int number = 0;
    while (yc_next(numbers, &frame, &number) == YC_VALUE)
        printf("%d ", number);
    return 0;
}
)";

inline const std::string prologue = "#include <stdio.h>\n#include <yieldc.h>\n";

} // namespace yieldc::test
