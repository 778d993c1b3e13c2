#include "target.h"

#include "lowering/case.h"

namespace yieldc::test {
namespace {

const std::string kept = R"("$BUILD"/tests/targets/)";

// Wine's prefix takes seconds and 700 MB to make, so all tests share one. The search path is for
// MinGW's DLLs.
const std::string wine =
    "export WINEPREFIX=" + kept + "wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree=;mshtml='\n" +
    R"sh(dll() { dirname "$(x86_64-w64-mingw32-g++-posix -print-file-name="$1")"; }
export WINEPATH="$(dll libstdc++-6.dll);$(dll libwinpthread-1.dll)" PATH=/usr/lib/wine:$PATH
flock -o "$WINEPREFIX.lock" sh -c 'test -e "$WINEPREFIX/made" ||
    { wine64 wineboot && touch "$WINEPREFIX/made"; }' >wineboot.log 2>&1
timeout 600 wine64 "$@" >wine.log 2>&1 && status=0 || status=$?
tr -d '\r' <wine.log; exit $status)sh";

std::string ucsim(const std::string &simulator) {
    return R"(printf 'run\nquit\n' | timeout 30 )" + simulator + R"( "$1")";
}

} // namespace

const Target windows{.name = "mingw",
                     .c = "x86_64-w64-mingw32-gcc-posix -O2",
                     .cxx = "x86_64-w64-mingw32-g++-posix",
                     .objectSuffix = ".o",
                     .library = "libyieldc.a",
                     .programSuffix = ".exe",
                     .linkFlags = "",
                     .runner = wine};

const Target wasi{.name = "wasi",
                  .c = "clang-19 --target=wasm32-wasi -O2",
                  .cxx = "clang++-19 --target=wasm32-wasi -fno-exceptions",
                  .objectSuffix = ".o",
                  .library = "libyieldc.a",
                  .programSuffix = ".wasm",
                  .linkFlags = "",
                  .runner = R"(node --no-warnings "$SOURCE"/tests/targets/run_wasi.mjs "$1")"};

const Target avr{.name = "avr",
                 .c = "avr-gcc -mmcu=atmega1284p -Os",
                 .cxx = "",
                 .objectSuffix = ".o",
                 .library = "libyieldc.a",
                 .programSuffix = ".elf",
                 .linkFlags = "-Wl,--gc-sections",
                 .runner = R"(timeout 120 simavr -m atmega1284p -f 16000000 "$1")",
                 .isChip = true};

const Target mcs51{.name = "8051",
                   .c = "sdcc -mmcs51 --model-large --stack-auto",
                   .cxx = "",
                   .objectSuffix = ".rel",
                   .library = "yieldc.lib",
                   .programSuffix = ".ihx",
                   .linkFlags = "",
                   .runner = ucsim("s51 -t 8052 -I 'if=xram[0xffff]'"),
                   .isChip = true};

// Fewer tries make SDCC quicker. With 100, it compiles `p->count-- > 0` wrongly.
const Target stm8{.name = "stm8",
                  .c = "sdcc -mstm8 --max-allocs-per-node 1000",
                  .cxx = "",
                  .objectSuffix = ".rel",
                  .library = "yieldc.lib",
                  .programSuffix = ".ihx",
                  .linkFlags = "",
                  .runner = ucsim("sstm8 -I 'if=rom[0x57ff]'"),
                  .isChip = true};

const std::string cortexRunner = "timeout 120 qemu-system-arm -M mps2-an385 -display none -monitor"
                                 " none -nic none -serial stdio -no-reboot -kernel \"$1\"";

std::string OnTarget::runtimeFor(const Target &target) const {
    const std::string folder = kept + target.name;
    // SDCC tells Ninja of no headers, so its few files are always compiled again.
    sh("exec 9>" + folder + ".lock; flock 9; rm -f " + folder +
       "/CMakeFiles/*/src/*/*.rel; cmake -S \"$SOURCE\"/runtime -B " + folder +
       " -G Ninja --toolchain \"$SOURCE\"/samples/toolchains/" + target.name +
       ".cmake -DCMAKE_COMPILE_WARNING_AS_ERROR=ON; ninja -C " + folder + "; cp " + folder + "/" +
       target.library + " .");
    return target.library;
}

std::string OnTarget::link(const Target &target, const std::string &name, const std::string &files,
                           const std::string &compiler) const {
    const std::string program = name + target.programSuffix;
    sh(compiler + includes + files + " " + target.linkFlags + " -o " + program);
    return program;
}

Outcome OnTarget::runOn(const Target &target, const std::string &programAndArguments) const {
    return run("set -- " + programAndArguments + "; exec 2>&1\n" + target.runner);
}

void OnTarget::expectCasesPass(const Target &target, const std::vector<std::string> &cases,
                               const std::string &options) const {
    std::string support = "check" + target.objectSuffix + " ";
    sh(target.c + includes + (target.isChip ? "-DON_A_CHIP" : "") +
       " -c \"$SOURCE\"/tests/lowering/check/check.c");
    if (target.isChip) {
        sh(target.c + includes + "-c \"$SOURCE\"/tests/targets/chip/start.c");
        support = "start" + target.objectSuffix + " " + support; // SDCC wants `main` first
    }
    const std::string runtime = runtimeFor(target);

    // All are built first, since Wine stops its server after a few idle seconds.
    std::vector<std::string> programs;
    for (const std::string &name : cases) {
        const CaseFile file(sourceFolder() / "tests/lowering/run" / name);
        const std::string stem = file.path().stem();
        const std::string lowered = stem + ".yc" + file.path().extension().string();
        const std::string compiler = file.isCxx() ? target.cxx : target.c;
        const std::string flags = includes + (target.isChip ? "" : file.languageFlags()) + " -I" +
                                  shellQuoted(file.path().parent_path());
        sh("yieldc " + shellQuoted(file.path()) + " -o " + lowered + file.joined("options") + " " +
           options + " --compiler " + shellQuoted(compiler) + " --" + flags);
        sh(compiler + flags + (target.isChip ? " -Dmain=run_program" : "") + " -c " + lowered +
           " -o " + stem + target.objectSuffix);
        programs.push_back(
            link(target, stem, support + stem + target.objectSuffix + " " + runtime, compiler));
    }
    for (const std::string &program : programs)
        EXPECT_THAT(runOn(target, program).out, HasSubstr("passed")) << program;
}

} // namespace yieldc::test
