// What the tests of the lowering share.
#pragma once

#include "support/sandbox.h"

#include <string>

namespace yieldc::test {

inline const std::string includes =
    R"( -I"$SOURCE/runtime/include" -I"$SOURCE/tests/lowering/check")";
inline const std::string warnings = " -Wall -Wextra -Werror";
inline const std::string libraries =
    " " + shellQuoted(CHECK_LIBRARY) + " " + shellQuoted(RUNTIME_LIBRARY);

// Adds a test that constructs a Fixture from the arguments.
template <class Fixture, class... Arguments>
void addTest(const std::string &suite, const std::filesystem::path &file, Arguments... arguments) {
    ::testing::RegisterTest(suite.c_str(), file.stem().c_str(), nullptr, nullptr, file.c_str(), 1,
                            [=]() -> Fixture * { return new Fixture(file, arguments...); });
}

} // namespace yieldc::test
