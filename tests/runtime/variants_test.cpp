// The tests in api/, on another CPU and under the memory checkers.
#include "support/sandbox.h"

namespace yieldc::test {
namespace {

class RuntimeVariants : public Sandbox {
protected:
    void build(const std::string &options) const {
        sh("cmake -S \"$SOURCE\"/tests/runtime/api -B . -G Ninja " + options + " && ninja");
    }

    void expectAllPass(const std::string &command) const {
        EXPECT_THAT(sh(command), ::testing::ContainsRegex("PASSED  . [1-9][0-9]+ tests"));
    }
};

TEST_F(RuntimeVariants, AArch64) {
    build("-DCMAKE_SYSTEM_NAME=Linux -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc "
          "-DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++");
    expectAllPass("qemu-aarch64 -cpu cortex-a72 -L /usr/aarch64-linux-gnu ./runtime_test");
}

TEST_F(RuntimeVariants, AddressSanitizer) {
    build("-DCMAKE_C_COMPILER=gcc -DCMAKE_CXX_COMPILER=g++ "
          "-DCMAKE_CXX_FLAGS='-fsanitize=address,undefined -fno-sanitize-recover=all'");
    expectAllPass("./runtime_test");
}

TEST_F(RuntimeVariants, Valgrind) {
    expectAllPass("valgrind -q --error-exitcode=1 --leak-check=full "
                  "\"$BUILD\"/tests/runtime/api/runtime_test");
}

} // namespace
} // namespace yieldc::test
