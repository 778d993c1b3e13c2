#include "cli/cli.h"

namespace yieldc::test {
namespace {

const std::string allOutputs = " -o o.c --header o.h --depfile o.d --report o.json --graph o.dot";

TEST_F(Cli, AFailedRunTouchesNothing) {
    sh("yieldc range.c" + allOutputs + "; touch -d 2001-01-01 o.*");
    write("bad.c", "syntax error");
    const std::string snapshot = "ls -Ali --full-time | tail -n +2; cat o.*";
    const std::string before = sh(snapshot);
    EXPECT_EQ(run("yieldc bad.c" + allOutputs).status, 1);
    EXPECT_EQ(run("yieldc range.c --max-frame=1" + allOutputs).status, 1);
    expectWrongCall("yieldc range.c -o o.c --header o.h --report /dev/full", "No space left");
    expectWrongCall("yieldc range.c -o o.c --header missing/o.h", "folder doesn't exist");
    expectWrongCall("yieldc range.c -o o.c --header .", "it is a folder");
    expectWrongCall("yieldc range.c --header o.h >/dev/full", "cannot write standard output");
    EXPECT_EQ(sh(snapshot), before);
}

TEST_F(Cli, NoOutputMayBeTheInput) {
    const std::string source = read("range.c");
    sh("ln -s range.c soft.c; ln range.c hard.c; mkdir sub");
    for (const std::string output :
         {"-o range.c", "-o sub/../range.c", "-o soft.c", "-o hard.c", "--header range.c",
          "--report range.c", "--graph range.c", "-o o.c --depfile range.c", ">>range.c"})
        expectWrongCall("yieldc range.c " + output, "would overwrite the input");
    EXPECT_EQ(read("range.c"), source);
}

TEST_F(Cli, OutputsMayNotShareAFile) {
    sh("ln -s new.c link.c");
    expectWrongCall("yieldc range.c -o new.c --header ./new.c", "would both write");
    expectWrongCall("yieldc range.c -o new.c --graph link.c", "would both write");
    expectWrongCall("yieldc range.c --report -", "would both write");
    expectWrongCall("yieldc range.c --report /dev/stdout | cat", "would both write");
    sh("yieldc range.c -o /dev/null --header /dev/null");
}

TEST_F(Cli, NoOutputMayReplaceAHeaderOfTheUsers) {
    write("user.h", "int precious;\n");
    write("user.c", "#include \"user.h\"\n");
    expectWrongCall("yieldc user.c --header user.h", "which the input includes");
    EXPECT_EQ(read("user.h"), "int precious;\n");
}

TEST_F(Cli, LinksAndPermissionsSurvive) {
    sh("mkdir real; ln -s real/o.c o.c; echo old >real/o.h; chmod 640 real/o.h; ln -s real/o.h "
       "o.h");
    sh("yieldc range.c -o o.c --header o.h; test -L o.c; test -L o.h");
    EXPECT_EQ(read("real/o.c"), sh("yieldc range.c --header o.h"));
    EXPECT_THAT(read("real/o.h"), HasSubstr("yc_frame_range"));
    EXPECT_EQ(sh("stat -c %a real/o.h"), "640\n");
    EXPECT_EQ(sh("umask 022; yieldc range.c -o new.c; stat -c %a new.c"), "644\n");
}

TEST_F(Cli, StreamsAreWrittenInPlace) {
    const std::string lowered = sh("yieldc range.c");
    EXPECT_EQ(sh("yieldc range.c -o - | cat"), lowered);
    EXPECT_EQ(sh("echo a; yieldc range.c -o /dev/stdout; echo b"), "a\n" + lowered + "b\n");
    EXPECT_EQ(sh("echo a >log; yieldc range.c -o /dev/fd/3 3>>log; cat log"), "a\n" + lowered);
    EXPECT_EQ(sh("mkfifo pipe; timeout 60 cat pipe & yieldc range.c -o pipe; wait; test -p pipe"),
              lowered);
}

TEST_F(Cli, AHeaderInAnotherFolderFindsTheSourcesIncludes) {
    write("src/beside.h", "typedef int beside;\n");
    write("include/searched.h", "typedef int searched;\n");
    write("src/a.c", "#include \"beside.h\"\n#include \"searched.h\"\n#include <yieldc.h>\n"
                     "YC_GENERATOR(beside) void f(searched n) { yc_yield(n); }\n");
    const auto includesAt = [&](const std::string &header) {
        return sh("yieldc src/a.c -o /dev/null --header " + header + " -- -Iinclude;" +
                  "cc -fsyntax-only -Iinclude -I\"$BUILD/include\" " + header + ";" +
                  "grep -o '^#include \".*' " + header + " | cut -d' ' -f2 | xargs");
    };
    sh("mkdir -p deep/er; ln -s deep/er link");
    EXPECT_EQ(includesAt("src/a.yc.h"), "beside.h searched.h\n");
    EXPECT_EQ(includesAt("a.yc.h"), "src/beside.h searched.h\n");
    EXPECT_EQ(includesAt("link/a.yc.h"), "../../src/beside.h searched.h\n");
    EXPECT_THAT(sh("yieldc src/a.c -o /dev/null --header - -- -Iinclude"),
                HasSubstr("#include \"beside.h\""));
}

// Make would otherwise run yieldc again for ever.
TEST_F(Cli, UnchangedOutputsGetANewTime) {
    sh("yieldc range.c" + allOutputs + "; touch -d 2001-01-01 o.*; yieldc range.c" + allOutputs);
    EXPECT_EQ(sh("find . -name 'o.*' ! -newermt 2002-01-01"), "");
}

class Depfile : public Cli {
protected:
    Depfile() {
        write(header, "\n");
        write("in put.c", "#include <stdio.h>\n#include \"" + header + "\"\n");
        write("lower", "yieldc 'in put.c' -o 'out put.c' --depfile deps && echo lowered\n");
        sh("touch -d 2001-01-01 in* a*");
    }

    void expectOnlyEditsRebuild(const std::string &build) const {
        EXPECT_THAT(sh(build), HasSubstr("lowered"));
        EXPECT_THAT(sh(build), Not(HasSubstr("lowered")));
        sh("touch -d tomorrow " + shellQuoted(header));
        EXPECT_THAT(sh(build), HasSubstr("lowered"));
        write("in put.c", "\n");
        sh("rm " + shellQuoted(header));
        EXPECT_THAT(sh(build), HasSubstr("lowered"));
    }

    const std::string header = "a b#c$d:e \xE4\xB8\xAD.h";
};

TEST_F(Depfile, MakeReadsOddNames) {
    write("Makefile", "out\\ put.c:\n\t@sh lower\n-include deps\n");
    expectOnlyEditsRebuild("make");
}

TEST_F(Depfile, NinjaReadsOddNames) {
    write("build.ninja", "rule lower\n  command = sh lower\n  depfile = deps\n  deps = gcc\n"
                         "build out$ put.c: lower\n");
    expectOnlyEditsRebuild("ninja");
}

// Every name has one of the signs here, the input's and the output's too.
TEST_F(Cli, DepfileHoldsPercentAndEqualSigns) {
    write("lower", "yieldc a=b%/in.c -o a=b%/out.c --depfile deps && echo lowered\n");
    write(
        "Makefile",
        "OUT := a=b\\%/out.c\n.DEFAULT_GOAL := a=b%/out.c\n$(OUT):\n\t@sh lower\n-include deps\n");
    write("build.ninja", "rule lower\n  command = sh lower\n  depfile = deps\n  deps = gcc\n"
                         "build a=b%/out.c: lower\n");
    for (const std::string build : {"make", "ninja"}) {
        write("a=b%/in.c", "#include \"c%d=e.h\"\n");
        write("a=b%/c%d=e.h", "\n");
        sh("touch -d 2001-01-01 a=b%/*");
        EXPECT_THAT(sh(build), HasSubstr("lowered"));
        EXPECT_THAT(sh(build), Not(HasSubstr("lowered")));
        EXPECT_THAT(sh("touch -d tomorrow a=b%/*.h; " + build), HasSubstr("lowered"));
        sh("echo >a=b%/in.c; touch -d 2001-01-01 a=b%/in.c; rm a=b%/*.h");
        EXPECT_THAT(sh(build), HasSubstr("lowered"));
    }
}

TEST_F(Cli, DepfileRefusesNamesThatItCannotHold) {
    write("a;b.h", "\n");
    write("a.c", "#include \"a;b.h\"\n");
    expectWrongCall("yieldc a.c -o o.c --depfile o.d", "can't name 'a;b.h'");
    sh("yieldc a.c -o 'o;.c' --header 'o;.h'");
}

TEST_F(Cli, APlainDepfileIsOneRule) {
    write("a=b.h", "\n");
    write("a.c", "#include \"a=b.h\"\n");
    sh("yieldc a.c -o o%.c --depfile o.d --depfile-style=plain");
    EXPECT_EQ(read("o.d"), "o%.c: \\\n  a.c \\\n  a=b.h\n");
}

TEST_F(Cli, AClosedStreamLeaksIntoNoFile) {
    expectWrongCall("yieldc range.c -o o.c --explain >&-", "cannot write standard output");
    expectWrongCall("yieldc range.c --header o.h >&- <&-", "cannot write standard output");
    expectWrongCall("yieldc --help >&-", "cannot write standard output");
    EXPECT_EQ(sh("ls -A"), "range.c\n");
    sh("yieldc range.c -o o.c --compiler gcc >&- 2>&- <&- -- -ftomorrow");
    EXPECT_EQ(read("o.c"), sh("yieldc range.c"));
}

TEST_F(Cli, DepfileResolvesDotsBehindALink) {
    write("deep/config.h", "\n");
    write("a.c", "#include \"link/../config.h\"\n");
    sh("mkdir deep/er; ln -s deep/er link; yieldc a.c -o o.c --depfile o.d");
    EXPECT_THAT(read("o.d"), HasSubstr("/deep/config.h"));
}

} // namespace
} // namespace yieldc::test
