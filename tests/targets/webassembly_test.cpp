// wasm32-wasi, under Node.
#include "target.h"

namespace yieldc::test {
namespace {

using ExtendedWebAssembly = OnTarget;

TEST_F(ExtendedWebAssembly, CCasesRun) {
    expectCasesPass(wasi,
                    {"calls/arguments_and_results.c", "cleanup/destroy_cancels_the_chain.c",
                     "control/loops_and_their_clauses.c", "copies/recursion_that_seldom_suspends.c",
                     "driving/handles.c", "driving/sending_and_receiving.c",
                     "locals/every_type_survives.c", "recursion/depth_needs_no_native_stack.c",
                     "recursion/direct_and_mutual.c", "../../targets/chip/recursion.c"});
}

TEST_F(ExtendedWebAssembly, CxxCasesRun) {
    expectCasesPass(
        wasi, {"cxx/no_allocation_exceptions_or_rtti.cpp", "../../targets/without_exceptions.cpp"});
}

TEST_F(ExtendedWebAssembly, TheSampleDecodesAnImageThatArrivesInPieces) {
    install();
    sh("cmake -S \"$SOURCE\"/samples/webassembly -B build -G Ninja --toolchain "
       "\"$SOURCE\"/samples/toolchains/wasi.cmake; cmake --build build -j2");
    write("picture.py", R"(import random
random.seed(1)
pixels = random.randbytes(3 * 90 * 70)
open('picture.ppm', 'wb').write(b'P6 90 70 255 ' + pixels)
print('90 x 70 pixels, whose red, green and blue add up to', *(sum(pixels[i::3]) for i in range(3)))
)");
    const std::string expected = sh("python3 picture.py; pnmtopng picture.ppm >picture.png");
    const std::string decode =
        " | node --no-warnings \"$SOURCE\"/samples/webassembly/decode.mjs build/*.wasm";
    EXPECT_EQ(sh("{ head -c 5000 picture.png; sleep 1; tail -c +5001 picture.png; }" + decode),
              expected);
    EXPECT_EQ(failureOf("head -c 9000 picture.png" + decode), "not an image\n");
}

TEST_F(ExtendedWebAssembly, AFallbackIsALocatedError) {
    write("a.c", "#include <yieldc.h>\nYC_COROUTINE int f(int n) {\n    char bytes[n];\n"
                 "    bytes[0] = 1;\n    yc_yield();\n    return bytes[0];\n}\n");
    EXPECT_THAT(failureOf("yieldc a.c -o a.yc.c --compiler '" + wasi.c + "'"),
                ::testing::ContainsRegex("a.c:[35]:[0-9]+: error: 'f' can't be lowered: .* since "
                                         "the runtime has no fibers on wasm32"));
    EXPECT_FALSE(exists("a.yc.c"));
}

} // namespace
} // namespace yieldc::test
