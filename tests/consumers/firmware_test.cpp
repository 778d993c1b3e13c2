#include "support/sandbox.h"

namespace yieldc::test {
namespace {

class ExtendedFirmware : public Sandbox {
protected:
    ExtendedFirmware() {
        install();
        sh("cmake -S \"$SOURCE/samples/firmware\" -B build -G Ninja --toolchain cortex-m3.cmake");
    }
};

TEST_F(ExtendedFirmware, RunsOnACortexM3WithTheReportedFrames) {
    sh("cmake --build build");
    write("input", "noise$blink 3*71\n$blink 3*72\n$dance*6D\n$a very long packet indeed*00\n"
                   "$hanoi 9*78\n$hanoi 2*73\n$blink 2*70\n$halt*11\n");
    sh("timeout 120 qemu-system-arm -M mps2-an385 -display none -monitor none -nic none"
       " -serial stdio -no-reboot -kernel build/firmware <input >output");

    // How the tasks interleave depends on the emulator's speed.
    EXPECT_EQ(sh("grep ^blink output"),
              "blink 1\nblink 2\nblink 3\nblink 4\nblink 5\nblinker stopped\n");
    EXPECT_EQ(sh("grep -v -e ^blink -e ^frames output"),
              "ok\nbad checksum\nunknown command\ntoo long\ntoo deep\n"
              "move 12\nmove 13\nmove 23\nsolved\nok\n");

    write("sizes.py", R"(import json
sizes = {f['name']: f['frame_bytes'] for f in json.load(open('build/frames.json'))['functions']}
print('frames: blinker {blinker}, console {console}'.format(**sizes))
)");
    EXPECT_EQ(sh("grep ^frames output"), sh("python3 sizes.py"));
}

TEST_F(ExtendedFirmware, ALargeFrameFailsTheBuild) {
    sh("cmake build -DMAX_FRAME=16");
    EXPECT_THAT(failureOf("cmake --build build"),
                ::testing::ContainsRegex("tasks.c:[0-9:]+ error: [^\n]*console"));
}

} // namespace
} // namespace yieldc::test
