#include "support/sandbox.h"

namespace yieldc::test {
namespace {

class Proxy : public Sandbox {
protected:
    void expectRelaysWithEitherCompiler(const std::string &name, const std::string &library) const {
        const std::string flags = " -D_GNU_SOURCE -D_FORTIFY_SOURCE=2 -O2";
        EXPECT_EQ(sh("yieldc \"$SOURCE/samples/proxy/" + name +
                     ".c\" -o lowered.c --engine=stackless --" + flags + " 2>&1"),
                  "");
        for (const std::string compiler : {"gcc", "clang-19 -fsanitize=address,undefined"}) {
            SCOPED_TRACE(compiler);
            sh(compiler + flags +
               " -Wall -Wextra -Werror -I\"$SOURCE/runtime/include\" lowered.c " + library +
               " -o " + name);
            EXPECT_EQ(sh("python3 \"$SOURCE/tests/samples/proxy_peers.py\" ./" + name), "passed\n");
        }
        for (const std::string arguments : {"", "0", "x 1 1", "0 65536 1", "0 1 -1"})
            EXPECT_THAT(failureOf("./" + name + " " + arguments), HasSubstr("usage"));
    }
};

TEST_F(Proxy, RelaysInTasks) {
    expectRelaysWithEitherCompiler("proxy", "\"$BUILD\"/runtime/libyieldc.a");
    EXPECT_LT(std::stoi(sh("wc -l <\"$SOURCE/samples/proxy/proxy.c\"")), 70);
}

// Nothing in it runs on a stack or allocates.
TEST_F(Proxy, RelaysWithoutTheLibrary) {
    expectRelaysWithEitherCompiler("without_library", "");
}

} // namespace
} // namespace yieldc::test
