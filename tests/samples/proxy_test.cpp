#include "support/sandbox.h"

namespace yieldc::test {
namespace {

class Proxy : public Sandbox {};

// It needs no library, since nothing in it runs on a stack or allocates.
TEST_F(Proxy, RelaysOnLoopbackWithEitherCompiler) {
    const std::string flags = " -D_GNU_SOURCE -D_FORTIFY_SOURCE=2 -O2";
    EXPECT_EQ(sh("yieldc \"$SOURCE/samples/proxy/proxy.c\" -o proxy.c --engine=stackless --" +
                 flags + " 2>&1"),
              "");
    for (const std::string compiler : {"gcc", "clang-19 -fsanitize=address,undefined"}) {
        SCOPED_TRACE(compiler);
        sh(compiler + flags +
           " -Wall -Wextra -Werror -I\"$SOURCE/runtime/include\" proxy.c -o proxy");
        EXPECT_EQ(sh("python3 \"$SOURCE/tests/samples/proxy_peers.py\" ./proxy"), "passed\n");
    }
    for (const std::string arguments : {"", "0", "0 0", "x 1", "0 65536", "0 1 -1"})
        EXPECT_THAT(failureOf("./proxy " + arguments), HasSubstr("usage"));
}

} // namespace
} // namespace yieldc::test
