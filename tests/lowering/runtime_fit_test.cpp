// Output that meets the headers of another version of the runtime.
#include "program.h"

namespace yieldc::test {
namespace {

const std::string exported = prologue + "YC_GENERATOR(int) void numbers(void) { yc_yield(1); }\n";

class RuntimeFit : public Program {
protected:
    static void expectRefused(const std::string &messages) {
        const std::size_t firstError = messages.find("error");
        ASSERT_NE(firstError, std::string::npos);
        EXPECT_THAT(messages.substr(firstError, messages.find('\n', firstError) - firstError),
                    HasSubstr("lower it again"));
    }
};

TEST_F(RuntimeFit, OutputRefusesOtherHeaders) {
    write("in.c", exported);
    write("in.cpp", exported);
    sh(R"(yieldc in.c -o out.c --header out.h
          yieldc in.cpp -o out.cpp --header out.hpp
          cp -r "$SOURCE/runtime/include" later
          cp -r "$SOURCE/runtime/include" first
          sed -i 's/define YC_RUNTIME_FINGERPRINT .*/& + 1/' later/yieldc/detail/fingerprint.h
          sed -i '/define YC_RUNTIME_FINGERPRINT/d' first/yieldc/detail/fingerprint.h)");
    for (const std::string file : {"out.c", "out.h", "out.cpp", "out.hpp"}) {
        SCOPED_TRACE(file);
        sh("gcc -E -o /dev/null " + file + includes);
        expectRefused(failureOf("gcc -E -o /dev/null -Ilater " + file));
        expectRefused(failureOf("gcc -E -o /dev/null -Ifirst " + file));
    }
}

// The first release wrote no check, and started each coroutine like this.
TEST_F(RuntimeFit, HeadersRefuseTheFirstReleasesOutput) {
    write("old.c",
          "#include <yieldc.h>\nYC_INLINE yc_status yc_step_f(void) { return YC_DONE; }\n");
    write("old.cpp", "#include <yieldc.h>\nvoid f() { YC_LOWERED(\"stackless named\"); }\n");
    for (const std::string command : {"gcc old.c", "clang-19 old.c", "gcc old.cpp"})
        expectRefused(failureOf(command + " -fsyntax-only" + includes));
}

} // namespace
} // namespace yieldc::test
