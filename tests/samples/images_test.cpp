#include "support/sandbox.h"

namespace yieldc::test {
namespace {

using Images = Sandbox;

TEST_F(Images, SampleTellsTheSizeOfWhatItDecodes) {
    const std::string program = "\"$BUILD/samples/images/images\"";
    write("grey.pgm", "P5 100 90 255\n" + std::string(9000, 'x'));
    EXPECT_EQ(sh(program + " <grey.pgm"), "100 x 90 pixels\n");
    EXPECT_EQ(run("echo no picture | " + program).status, 1);
}

TEST_F(Images, TwinsDecodeAsTheOriginalsDoInPiecesOfAnySize) {
    sh("yieldc --infer --engine=stackless --cc gcc \"$SOURCE/tests/samples/compare_decoders.c\" "
       "\"$BUILD/runtime/libyieldc.a\" -lm");
    std::string expected;
    for (const std::string format : {"png", "jpeg", "bmp", "tga"})
        expected += format + ": 67 x 45 = = = = = =\n";
    EXPECT_EQ(sh("./a.out"), expected);
}

} // namespace
} // namespace yieldc::test
