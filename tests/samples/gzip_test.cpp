// The gzip sample against gzip itself.
#include "support/sandbox.h"

#include <random>

namespace yieldc::test {
namespace {

using namespace std::string_literals;

class Gzip : public Sandbox {
protected:
    Gzip() {
        sh(R"(ln -s "$BUILD/samples/gzip/gunzip" gunzip
              head -c 700 "$SOURCE/samples/gzip/huffman.h" | gzip -n >small.gz)");
    }

    // `files` is a command that lists them, one a line.
    void expectSameAsGzip(const std::string &files) const {
        EXPECT_EQ(sh("{ " + files + R"(; } >list; test -s list
            while read -r file; do
                gzip -dc "$file" >expected
                for chunk in 1 7 4096; do
                    ./gunzip --chunk $chunk "$file" >actual && cmp -s expected actual ||
                        echo "$file differs in chunks of $chunk"
                done
            done <list)"),
                  "");
    }

    void expectRefused(const std::string &bytes, const std::string &message) const {
        write("bad.gz", bytes);
        const Outcome outcome = run("./gunzip --chunk 7 bad.gz");
        EXPECT_EQ(outcome.status, 1);
        EXPECT_EQ(outcome.err, "gunzip: bad.gz: " + message + "\n");
    }

    // Replaces ./gunzip with a build by hand, in which a fallback or a warning is an error.
    void rebuildWith(const std::string &compiler) const {
        sh(R"(rm gunzip; sample=$SOURCE/samples/gzip
              flags=(-std=c99 -I. -I"$sample" -I"$SOURCE/runtime/include")
              for name in decoder gunzip; do
                  yieldc "$sample/$name.c" -o $name.yc.c --header $name.yc.h --engine=stackless \
                      -- "${flags[@]}"
              done
              )" +
           compiler + R"( -Wall -Wextra -pedantic -Werror "${flags[@]}" -o gunzip *.yc.c \
                  "$sample"/{crc32,huffman}.c)");
    }

    const std::string plainHeader = "\x1F\x8B\x08\0\0\0\0\0\0\x03"s;
};

TEST_F(Gzip, DecodesDebiansChangelogsAndManualPages) {
    const std::string files = "find /usr/share/doc /usr/share/man -type f -name '*.gz' -size -200k";
    if (run(files).out.empty())
        GTEST_SKIP() << "this system was installed without documentation";
    // About a hundred, evenly spread.
    expectSameAsGzip(files + " | sort >all; sed -n \"1~$(($(wc -l <all) / 100 + 1))p\" all");
}

TEST_F(Gzip, IsStoppedMidwayAndFinishedByAnotherProcess) {
    // The small parts end in the header, in the code lengths and in the trailer too.
    sh(R"sh(head -c 400000 "$(command -v cmake)" | gzip >large.gz
          for each in small.gz:7 large.gz:9001; do
              file=${each%:*}; rm -f part.*; split -a 3 -b ${each#*:} $file part.
              for part in part.*; do "$BUILD/samples/gzip/gunzip_part" state <$part; done >actual
              "$BUILD/samples/gzip/gunzip_part" state --last >>actual
              gzip -dc $file | cmp - actual
          done)sh");
    EXPECT_FALSE(exists("state"));
}

TEST_F(Gzip, DecodesALargeBinary) {
    sh("gzip -c \"$(command -v cmake)\" >binary.gz");
    ASSERT_GT(read("binary.gz").size(), 1'000'000U);
    expectSameAsGzip("echo binary.gz");
}

TEST_F(Gzip, DecodesEveryKindOfBlockAndMember) {
    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed)
    std::string noise(200'000, '\0');
    for (char &byte : noise)
        byte = static_cast<char>(random());
    write("stored", noise);
    write("fixed", "abcabcabc");
    write("empty", "");
    write("long runs", std::string(300'000, 'x'));
    sh("gzip stored fixed empty 'long runs'; cat fixed.gz empty.gz stored.gz small.gz >members.gz");
    write("padded.gz", read("small.gz") + std::string(500, '\0'));
    write("extras.gz", "\x1F\x8B\x08\x1C\0\0\0\0\0\x03\x04\0AB\0\0name\0comment\0"s +
                           read("small.gz").substr(plainHeader.size()));
    expectSameAsGzip("ls *.gz");
}

TEST_F(Gzip, RefusesEveryTruncation) {
    const std::string whole = read("small.gz");
    for (size_t size = 0; size < whole.size(); size++) {
        SCOPED_TRACE(size);
        expectRefused(whole.substr(0, size), "unexpected end of file");
    }
}

TEST_F(Gzip, NamesEachFault) {
    const std::string whole = read("small.gz");
    const auto flipped = [&](size_t offset) {
        std::string bytes = whole;
        bytes[offset] ^= 1;
        return bytes;
    };
    expectRefused("plain text", "not in gzip format");
    expectRefused(flipped(2), "unknown compression method");
    expectRefused(flipped(whole.size() - 8), "corrupt data: wrong CRC");
    expectRefused(flipped(whole.size() - 4), "corrupt data: wrong length");
    expectRefused(whole + "text", "trailing garbage after the last member");
    expectRefused(plainHeader + "\x07........", "corrupt data: reserved block type");
    expectRefused(plainHeader + "\x01........", "corrupt data: wrong length of a stored block");
    EXPECT_THAT(failureOf("./gunzip absent.gz"), HasSubstr("absent.gz: No such file"));
    EXPECT_THAT(failureOf("./gunzip small.gz >/dev/full"), HasSubstr("can't write"));
    EXPECT_EQ(run("./gunzip --chunk 0 small.gz").status, 2);
}

TEST_F(Gzip, JudgesSpoiledFilesAsGzipDoesUnderSanitizers) {
    rebuildWith("clang-19 -fsanitize=address,undefined -fno-sanitize-recover=all");
    const std::string whole = read("small.gz");
    for (size_t offset = 0; offset < whole.size(); offset += 2) {
        SCOPED_TRACE(offset);
        std::string bytes = whole;
        bytes[offset] ^= 1 << (offset / 2 % 8);
        write("bad.gz", bytes);
        const Outcome theirs = run("gzip -dc bad.gz"), ours = run("./gunzip --chunk 7 bad.gz");
        EXPECT_EQ(ours.status, theirs.status == 0 ? 0 : 1);
        if (theirs.status == 0)
            EXPECT_EQ(ours.out, theirs.out);
        else
            EXPECT_THAT(ours.err, ::testing::MatchesRegex("gunzip: bad.gz: [a-zA-Z: ]+\n"));
    }
}

TEST_F(Gzip, BuildsWithTccAndWithoutTheRuntimeLibrary) {
    rebuildWith("tcc");
    expectSameAsGzip("echo small.gz");
}

} // namespace
} // namespace yieldc::test
