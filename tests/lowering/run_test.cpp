// Lowers each case under run/ for both engines, and builds and runs the output with each toolchain.
#include "case.h"
#include "lowering.h"

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <sstream>

namespace yieldc::test {
namespace {

namespace fs = std::filesystem;
using ::testing::ContainsRegex;

enum class Engine { Auto, Stackful };

struct Toolchain {
    std::string name; // as a `skip` directive spells it
    std::string compiler;
    std::string linker;
    std::string cxx;     // compiles and links C++
    std::string support; // libraries
};

Toolchain gcc(const std::string &flags) {
    return {"gcc", "gcc " + flags, "gcc " + flags, "g++ " + flags, ""};
}

Toolchain clang(const std::string &flags) {
    return {"clang", "clang-19 " + flags, "clang-19 " + flags, "clang++-19 " + flags, ""};
}

// The quick tier builds with one compiler, and the extended one with all the others.
// One more run of each C case is optimised for size, by yieldc and by the compiler.
enum class Tier { Quick, Extended, Size };

std::vector<Toolchain> toolchainsFor(const CaseFile &main, Engine engine, Tier tier) {
    if (tier == Tier::Quick)
        return {gcc("-O2")};
    if (tier == Tier::Size)
        return {gcc("-Os")};
    const std::string sanitizers =
        " -fsanitize=address,undefined -fno-sanitize-recover=all -DYC_DEBUG";
    const std::string clangSanitizers =
        sanitizers + (main.skips("call-types") ? " -fno-sanitize=function" : "");
    // tcc's own linker lacks the thread-local relocations that the runtime uses.
    const Toolchain tcc{"tcc", "tcc", "gcc -no-pie -z noexecstack", "",
                        " \"$(tcc -print-search-dirs | grep -o '/.*libtcc1.a')\""};
    if (std::getenv("YIELDC_THOROUGH"))
        return {gcc("-O0" + sanitizers),
                gcc("-O1"),
                gcc("-O2"),
                gcc("-O3 -flto"),
                gcc("-Os"),
                clang("-O1" + clangSanitizers),
                clang("-O0"),
                clang("-O2"),
                clang("-O3"),
                tcc};
    if (main.isCxx() || engine == Engine::Stackful)
        return {clang("-O0" + clangSanitizers)};
    return {gcc("-O0" + sanitizers), clang("-O2"), tcc};
}

CaseFile mainFileOf(const fs::path &path) {
    if (!fs::is_directory(path))
        return CaseFile(path);
    return CaseFile(fs::exists(path / "main.c") ? path / "main.c" : path / "main.cpp");
}

bool matches(const Diagnostic &warning, const Directive &directive) {
    return warning.line >= directive.nextLine && warning.line <= directive.paragraphEnd &&
           ::testing::Value(warning.message, ContainsRegex(directive.value));
}

class RunCase : public Sandbox {
public:
    RunCase(const fs::path &path, Engine engine, Tier tier)
        : path(path), main(mainFileOf(path)), engine(engine), tier(tier) {}

    void TestBody() override {
        // A header comes before its includers, and a later file may include a C file's frames.
        for (const std::string extension : {".h", ".hpp"})
            for (const fs::path &header : filesEndingIn(".in" + extension)) {
                lower(CaseFile(header), header.stem().stem().string() + extension);
                checkSyntax(CaseFile(header));
            }
        for (const std::string extension : {".c", ".cpp"})
            for (const fs::path &source : filesEndingIn(extension))
                if (source != main.path())
                    addSource(CaseFile(source));
        addSource(main);

        for (const Toolchain &toolchain : toolchainsFor(main, engine, tier)) {
            SCOPED_TRACE(toolchain.compiler);
            if (!main.skips(toolchain.name) && !(main.isCxx() && toolchain.cxx.empty()) &&
                build(toolchain))
                checkRun();
        }
    }

private:
    struct Reported {
        std::string name;
        std::string engine;
        long frameBytes = 0;
    };

    struct Unit {
        bool isCxx = false;
        std::string arguments; // for the compiler
    };

    [[nodiscard]] std::vector<fs::path> filesEndingIn(const std::string &suffix) const {
        std::vector<fs::path> files = fs::is_directory(path) ? entriesOf(path) : std::vector{path};
        std::erase_if(files,
                      [&](const fs::path &file) { return !file.native().ends_with(suffix); });
        return files;
    }

    // The files in the main file's language share its flags.
    [[nodiscard]] std::string flagsFor(const CaseFile &file) const {
        return (file.isCxx() == main.isCxx() ? main : file).languageFlags() + includes + " -I. -I" +
               shellQuoted(main.path().parent_path());
    }

    void addSource(const CaseFile &file) {
        const std::string stem = file.path().stem();
        std::string input = shellQuoted(file.path());
        std::string strictFlags;
        if (!file.skips("yieldc")) {
            input = stem + ".yc" + file.path().extension().string();
            const bool hasHeader = !file.isCxx() && file.path() != main.path();
            lower(file, hasHeader ? input + " --header " + stem + ".yc.h" : input);
            const std::string messages = checkSyntax(file);
            strictFlags = file.isCxx() ? "" : strictFlagsThatPass(messages);
        }
        units.push_back({file.isCxx(), warnings + strictFlags + flagsFor(file) + " -c " + input});
    }

    // The input must be ordinary code. Gives the compilers' warnings, which in C are strict.
    std::string checkSyntax(const CaseFile &file) const {
        if (file.isCxx() && (engine == Engine::Stackful || tier == Tier::Quick))
            return "";
        const std::string arguments =
            " -fsyntax-only " + shellQuoted(file.path()) + flagsFor(file) +
            (file.isCxx() ? "" : " -Wc++-compat -Wdeclaration-after-statement") + " 2>&1\n";
        return sh((main.skips("gcc") ? "" : "gcc" + arguments) + "clang-19" + arguments);
    }

    // Output must be as clean as its input.
    static std::string strictFlagsThatPass(const std::string &messages) {
        const auto mentions = [&](const char *flag) {
            return messages.find(flag) != std::string::npos;
        };
        return std::string(mentions("-Wc++-compat") || mentions("-Wjump-misses-init")
                               ? ""
                               : " -Wc++-compat") +
               (mentions("-Wdeclaration-after-statement") ? "" : " -Wdeclaration-after-statement");
    }

    void lower(const CaseFile &file, const std::string &outputOptions) {
        const std::string source = shellQuoted(file.path());
        const std::string flags = flagsFor(file);
        const std::string command =
            "yieldc " + source + " -o " + outputOptions + file.joined("options") +
            (tier == Tier::Size ? " --optimize=size" : "") +
            (engine == Engine::Stackful ? " --engine=stackful" : " --report=report.json") + " --" +
            flags + " 2>&1";
        const std::string messages = sh(command);
        checkWidths(file, outputOptions);
        if (engine == Engine::Stackful)
            return;
        SCOPED_TRACE(command + "\n" + messages);
        checkWarnings(file, parseDiagnostics(messages, "warning"));
        checkReport(file);
    }

    // A wide line of the input may stay so, and a #line has to name the input's path.
    void checkWidths(const CaseFile &file, const std::string &outputOptions) const {
        const std::string input = readFile(file.path());
        std::istringstream words(outputOptions);
        for (std::string output; words >> output;) {
            std::istringstream lines(output.starts_with("--") ? "" : read(output));
            for (std::string line; std::getline(lines, line);)
                EXPECT_TRUE(line.size() <= 160 || input.find(line) != std::string::npos ||
                            line.starts_with("#line "))
                    << output << " has a line of " << line.size() << " columns:\n"
                    << line;
        }
    }

    static void checkWarnings(const CaseFile &file, std::vector<Diagnostic> unexplained) {
        const auto explain = [&](const Directive &directive) {
            return std::erase_if(unexplained, [&](const Diagnostic &warning) {
                return matches(warning, directive);
            });
        };
        for (const Directive &directive : file.directives("warning"))
            EXPECT_GT(explain(directive), 0U) << "no warning from line " << directive.nextLine;
        for (const Directive &directive : file.directives("may-warn"))
            explain(directive);
        for (const Diagnostic &warning : unexplained)
            ADD_FAILURE() << "unexpected warning on line " << warning.line;
    }

    [[nodiscard]] std::vector<Reported> readReport() const {
        std::istringstream rows(
            sh(R"(jq -r '.functions[] | [.engine, .frame_bytes // 0, .name] | @tsv' report.json)"));
        std::vector<Reported> functions;
        for (Reported each;
             std::getline(rows >> each.engine >> each.frameBytes >> std::ws, each.name);)
            functions.push_back(each);
        return functions;
    }

    void checkReport(const CaseFile &file) const {
        std::vector<Reported> functions = readReport();
        std::string name;
        for (const Directive &directive : file.directives("frame")) {
            long limit = 0;
            std::istringstream(directive.value) >> name >> limit;
            const auto found = std::ranges::find(functions, name, &Reported::name);
            ASSERT_TRUE(found != functions.end()) << name;
            EXPECT_LE(found->frameBytes, limit) << name;
        }
        for (const Directive &directive : file.directives("engine")) {
            std::string wanted;
            std::istringstream(directive.value) >> name >> wanted;
            const auto found = std::ranges::find(functions, name, &Reported::name);
            ASSERT_TRUE(found != functions.end()) << name;
            const std::string &actual = found->engine;
            EXPECT_TRUE(wanted == actual || wanted == "any" ||
                        (wanted == "stackful" && actual.ends_with("-stack")))
                << name << " is " << actual << ", not " << wanted;
            functions.erase(found);
        }
        for (const Reported &other : functions)
            EXPECT_EQ(other.engine, "stackless") << other.name;
    }

    [[nodiscard]] bool build(const Toolchain &toolchain) const {
        // A C program is linked as C, which rules out the sanitizers' checks of C++.
        const std::string cxx = main.isCxx() ? toolchain.cxx : "g++";
        const bool hasRuntime = engine == Engine::Stackful || !main.skips("runtime");
        std::string command = "rm -f ./*.o\n";
        for (const Unit &unit : units)
            command += (unit.isCxx ? cxx : toolchain.compiler) + unit.arguments + "\n";
        command += (main.isCxx() ? cxx : toolchain.linker) + " -o program ./*.o" +
                   toolchain.support + (hasRuntime ? libraries : " " + shellQuoted(CHECK_LIBRARY)) +
                   " -lm";
        const Outcome outcome = run(command);
        EXPECT_EQ(outcome.status, 0) << command << '\n' << outcome.err;
        return outcome.status == 0;
    }

    void checkRun() const {
        const Outcome outcome = run("ulimit -t 20; ./program || exit");
        for (const Directive &message : main.directives("aborts")) {
            EXPECT_EQ(outcome.status, 128 + SIGABRT);
            EXPECT_THAT(outcome.err, ContainsRegex(message.value));
        }
        if (main.directives("aborts").empty()) {
            EXPECT_TRUE(outcome.status == 0 && outcome.out == "passed\n" && outcome.err.empty())
                << "status " << outcome.status << '\n'
                << outcome.out << outcome.err;
        }
    }

    fs::path path;
    CaseFile main;
    Engine engine;
    Tier tier;
    std::vector<Unit> units;
};

[[maybe_unused]] const bool registered = [] {
    for (const fs::path &topic : entriesOf(sourceFolder() / "tests/lowering/run")) {
        if (!fs::is_directory(topic))
            continue;
        const std::string name = topic.filename();
        for (const fs::path &path : entriesOf(topic)) {
            if (path.extension() != ".c" && path.extension() != ".cpp" && !fs::is_directory(path))
                continue;
            addTest<RunCase>("Run/" + name, path, Engine::Auto, Tier::Quick);
            const CaseFile main = mainFileOf(path);
            if (main.isCxx() && main.skips("clang")) // the extended tier's only C++ compiler
                continue;
            addTest<RunCase>("ExtendedRun/" + name, path, Engine::Auto, Tier::Extended);
            if (!main.isCxx())
                addTest<RunCase>("ExtendedRunForSize/" + name, path, Engine::Auto, Tier::Size);
            if (main.skips("stackful"))
                continue;
            if (!main.isCxx())
                addTest<RunCase>("RunStackful/" + name, path, Engine::Stackful, Tier::Quick);
            addTest<RunCase>("ExtendedRunStackful/" + name, path, Engine::Stackful, Tier::Extended);
        }
    }
    return true;
}();

} // namespace
} // namespace yieldc::test
