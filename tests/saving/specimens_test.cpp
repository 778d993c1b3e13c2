// The specimens are saved before each step. Their bytes must be the same on every build and target.
#include "saving/saving_fixture.h"

namespace yieldc::test {
namespace {

const std::string sanitizers = " -g -fsanitize=address,undefined -fno-sanitize-recover=all ";

TEST_F(Saving, KeptSavesLoadAndAreWrittenAgain) {
    lowerSpecimens();
    sh("gcc -O2 -Wcast-qual" + strictC + specimenSources + specimenMain + runtimeLibrary +
       "-o specimens");
    expectKeptSaves("./specimens");
}

TEST_F(Saving, OtherOptionsGiveTheSameBytesAndDamageIsRefused) {
    lowerSpecimens("--states=dense --optimize=size --no-line --");
    sh("clang-19 -DYC_DEBUG" + sanitizers + strictC + specimenSources + specimenMain +
       runtimeSources + "-o specimens");
    expectKeptSaves("./specimens");
    EXPECT_THAT(sh("./specimens damage"),
                HasSubstr("accepted " + sh("wc -l <" + keptSaves + "| tr -d '\\n'")));
    EXPECT_THAT(sh("./specimens mutate 200"),
                testing::ContainsRegex("accepted [1-9][0-9]+, refused [1-9]"));
}

TEST_F(Saving, ExtendedOtherCompilersGiveTheSameBytes) {
    lowerSpecimens("-- -O2 -D_FORTIFY_SOURCE=2 -DNDEBUG");
    for (const std::string compiler : {"clang-19 -O2 -D_FORTIFY_SOURCE=2 -DNDEBUG",
                                       "gcc -O2 -flto -fshort-enums -funsigned-char -DNDEBUG"}) {
        sh(compiler + strictC + specimenSources + specimenMain + runtimeSources + "-o specimens");
        expectKeptSaves("./specimens");
    }
}

struct Target {
    std::string name, compiler, runner;
};

class SavingOnExtended : public Saving, public testing::WithParamInterface<Target> {};

TEST_P(SavingOnExtended, SavesAreTheSameAsOnTheHost) {
    lowerSpecimens("--compiler=" + shellQuoted(GetParam().compiler) + " --");
    sh(GetParam().compiler + " -O1" + strictC + specimenSources + specimenMain + runtimeSources +
       "-o specimens");
    expectKeptSaves(GetParam().runner + " specimens");
    sh(GetParam().runner + " specimens mutate 50");
}

INSTANTIATE_TEST_SUITE_P(
    Targets, SavingOnExtended,
    testing::Values(
        Target{"Arm", "arm-linux-gnueabihf-gcc", "qemu-arm -L /usr/arm-linux-gnueabihf"},
        Target{"BigEndian", "powerpc-linux-gnu-gcc", "qemu-ppc -L /usr/powerpc-linux-gnu"},
        Target{"WebAssembly", "clang-19 --target=wasm32-wasi",
               "node --no-warnings $SOURCE/tests/saving/run_wasi.mjs"}),
    [](const auto &each) { return each.param.name; });

TEST_F(Saving, ExtendedLibFuzzerFindsNothing) {
    lowerSpecimens();
    sh("clang-19 -O1 -fsanitize=fuzzer" + sanitizers + strictC + specimenSources +
       "$SOURCE/tests/saving/programs/fuzz.c" + runtimeSources + "-o fuzz");
    sh("python3 $SOURCE/tests/saving/make_corpus.py corpus <" + keptSaves);
    sh("./fuzz corpus -seed=1 ${YIELDC_FUZZ_OPTIONS:--runs=50000}");
}

// Another reader of CBOR takes each save whole, and gets the checksum from zlib.
TEST_F(Saving, ExtendedIndependentReaderShowsEachSave) {
    write("show.py", R"(import cbor2, io, sys, zlib
for line in sys.stdin:
    data = bytes.fromhex(line.split()[2])
    stream = io.BytesIO(data)
    name, version, calls, variables, checksum = cbor2.CBORDecoder(stream).decode()
    assert stream.read() == b"" and (name, version) == ("yieldc", 1)
    assert checksum == zlib.crc32(data[:-5]) and len(calls) == len(variables)
    print(calls, variables)
)");
    const std::string shown = sh("/usr/bin/python3 show.py <" + keptSaves);
    EXPECT_THAT(shown, HasSubstr("[['numbers', False, 0]] [{'seed': 1}]"));
    EXPECT_THAT(shown,
                HasSubstr("'moods': ['CALM', 'ANGRY', [3, {'CALM': -2, 'WARY': -1, 'ANGRY': 7}]]"));
    EXPECT_THAT(shown, HasSubstr("'gold': ['world', 0, 'npcs', 1, 'gold']"));
    EXPECT_THAT(shown, HasSubstr("['cleanups', 'guarded', 0, 'note_variable(&guarded)'"));
}

} // namespace
} // namespace yieldc::test
