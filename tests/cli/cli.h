#pragma once

#include "support/sandbox.h"

namespace yieldc::test {

// Starts with range.c, whose generator yields on line 4.
class Cli : public Sandbox {
protected:
    Cli() {
        write("range.c", R"(#include <yieldc.h>
YC_GENERATOR(int) void range(int lo, int hi) {
    for (int i = lo; i < hi; i++)
        yc_yield(i);
}
)");
    }

    void expectWrongCall(const std::string &command, const std::string &message) const {
        const Outcome outcome = run(command);
        EXPECT_EQ(outcome.status, 2) << command;
        EXPECT_THAT(outcome.err, ::testing::StartsWith("yieldc: error: ")) << command;
        EXPECT_THAT(outcome.err, HasSubstr(message)) << command;
        EXPECT_EQ(outcome.out, "") << command;
    }

    // Evaluates a Python expression in which `functions` is the list in report.json.
    [[nodiscard]] std::string fromReport(const std::string &expression) const {
        return sh("python3 -X utf8 -c " +
                  shellQuoted("import json; functions = json.load(open('report.json'))['functions']"
                              "; print(" +
                              expression + ", end='')"));
    }
};

} // namespace yieldc::test
