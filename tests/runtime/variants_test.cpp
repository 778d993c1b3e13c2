// The tests in api/, under the memory checkers.
#include "programs_fixture.h"

namespace yieldc::test {
namespace {

TEST_F(ExtendedRuntime, AddressSanitizer) {
    buildApiTests("-DCMAKE_C_COMPILER=gcc -DCMAKE_CXX_COMPILER=g++ "
                  "-DCMAKE_{C,CXX}_FLAGS='-fsanitize=address,undefined -fno-sanitize-recover=all'");
    expectAllPass("./runtime_test");
}

TEST_F(ExtendedRuntime, Valgrind) {
    expectAllPass("valgrind -q --error-exitcode=1 --leak-check=full "
                  "\"$BUILD\"/tests/runtime/api/runtime_test");
}

} // namespace
} // namespace yieldc::test
