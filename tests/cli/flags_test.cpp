#include "cli/cli.h"

namespace yieldc::test {
namespace {

class Flags : public Cli {
protected:
    // Makes a.c a file that lowers only where `condition` holds.
    void require(const std::string &condition) const {
        write("a.c", "#include <stdint.h>\nenum small { one };\n_Static_assert(" + condition +
                         ", \"condition\");\n");
    }

    void writeDatabase(const std::string &command, const std::string &file = "../a.c") const {
        write("build/compile_commands.json", R"([{"directory": ")" + folder().string() +
                                                 R"(/build", "file": ")" + file +
                                                 R"(", "command": ")" + command + R"("}])");
    }
};

TEST_F(Flags, ReachTheParser) {
    require("N == 2 && __STDC_VERSION__ == 201112 && (char)-1 > 0 && __OPTIMIZE__");
    sh("yieldc a.c -- -D N=2 -std=c11 -funsigned-char -O2");
    EXPECT_EQ(run("yieldc a.c -- -D N=3 -std=c11 -funsigned-char -O2").status, 1);
}

TEST_F(Flags, OfGccAloneAreDroppedQuietlyAndTheRestKept) {
    require("sizeof(enum small) == 1");
    const Outcome outcome =
        run("yieldc a.c -- -Werror -fanalyzer -Wlogical-op -fconserve-stack -flto=4 -fshort-enums "
            "-fsanitize=bounds-strict -mthumb-interwork --param max-inline-insns-auto=5 "
            "-specs=nano.specs -fplugin=none.so -gstatement-frontiers -Wl,--gc-sections -lm");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
}

TEST_F(Flags, AnUnknownProcessorDrawsAWarning) {
    const Outcome outcome = run("yieldc range.c -- -march=tomorrow");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr("warning: reading the source without -march=tomorrow"));
}

TEST_F(Flags, ThatWriteFilesWriteNone) {
    sh("yieldc range.c -- -c -o a.o -MD -MF a.d -Wp,-MMD,b.d -save-temps --coverage -ftime-trace");
    EXPECT_EQ(sh("ls -A"), "range.c\n");
}

TEST_F(Flags, ThatAreWrongAreAWrongCall) {
    expectWrongCall("yieldc range.c -- -std=c98", "c98");
    expectWrongCall("yieldc range.c -- --bogus", "--bogus");
    expectWrongCall("yieldc range.c -- -I", "'-I' needs a value");
    expectWrongCall("yieldc range.c -- gcc -O2", "--compiler");
}

TEST_F(Flags, WarningsAreLeftToTheCompilerButErrorsAreNot) {
    write("a.c", "int f(void) { int unused; return 0; }\n");
    EXPECT_EQ(sh("yieldc a.c -o o.c -- -Wall -Werror 2>&1"), "");
    write("a.c", "int f(void) { return unknown; }\n");
    EXPECT_THAT(failureOf("yieldc a.c"), HasSubstr("undeclared identifier 'unknown'"));
}

TEST_F(Flags, AnUnknownExtensionIsC) {
    EXPECT_THAT(sh("mv range.c range.co; yieldc range.co"), HasSubstr("yc_frame_range"));
}

TEST_F(Flags, DatabasePathsAreRelativeToItsDirectory) {
    write("build/generated/config.h", "#define N 2\n");
    write("build/forced.h", "#include <config.h>\n");
    write("build/more.rsp", "-DM=3");
    require("N == 2 && M == 3 && K == 4");
    writeDatabase("ccache cc -Igenerated -include forced.h @more.rsp -o a.o -c ../a.c");
    sh("yieldc a.c -p build -- -DK=4");
    sh("yieldc a.c -p build/compile_commands.json -- -DK=4");
}

TEST_F(Flags, DatabaseMayListTheOutputInstead) {
    require("N == 2");
    writeDatabase("cc -DN=2 -c a.yc.c", "a.yc.c");
    sh("yieldc a.c -o build/a.yc.c -p build");
}

TEST_F(Flags, DatabaseLeavesTheInputsSpelling) {
    writeDatabase("cc -c ../range.c", "../range.c");
    EXPECT_EQ(sh("yieldc range.c -p build"), sh("yieldc range.c"));
}

TEST_F(Flags, AreNeverGuessedFromAnotherFile) {
    expectWrongCall("yieldc range.c -p build", "CMAKE_EXPORT_COMPILE_COMMANDS");
    writeDatabase("cc -c ../a.c");
    expectWrongCall("yieldc range.c -p build", "has no command for 'range.c'");
    write("build/compile_commands.json", "[{");
    EXPECT_EQ(run("yieldc range.c -p build").status, 2);
}

TEST_F(Flags, ACrossCompilerGivesItsTypes) {
    require("sizeof(void *) == 4 && sizeof(enum small) == 1 && _Generic((int32_t)0, long: 1)");
    const std::string flags = " -mcpu=cortex-m0 -ffreestanding";
    sh("arm-none-eabi-gcc -fsyntax-only a.c" + flags);
    sh("yieldc a.c --compiler arm-none-eabi-gcc --" + flags);
    writeDatabase("arm-none-eabi-gcc -c ../a.c" + flags);
    sh("yieldc a.c -p build");
}

TEST_F(Flags, ACrossCompilerGivesItsSystemHeaders) {
    write("sdk/chip.h", "\n");
    write("chip-cc", "#!/bin/sh\nexec arm-none-eabi-gcc -isystem sdk \"$@\"\n");
    write("a.c", "#include <chip.h>\n");
    sh("chmod +x chip-cc; yieldc a.c --compiler ./chip-cc");
}

TEST_F(Flags, AnAbsentCrossCompilerIsKnownByItsName) {
    require("__riscv_xlen == 32");
    writeDatabase("/absent/riscv32-unknown-elf-gcc -ffreestanding -c ../a.c");
    sh("yieldc a.c -p build");
}

TEST_F(Flags, ATargetThatClangLacksIsAnError) {
    write("odd-cc", "#!/bin/sh\necho 'Target: pdp11-aout' >&2\n");
    expectWrongCall("chmod +x odd-cc; yieldc range.c --compiler ./odd-cc", "pdp11-aout");
}

} // namespace
} // namespace yieldc::test
