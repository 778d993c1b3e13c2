// Lowers each case under run/ for both engines, and builds and runs the output with each toolchain.
#include "case.h"
#include "lowering.h"

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <map>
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
    std::string support; // libraries
};

Toolchain gcc(const std::string &flags) {
    return {"gcc", "gcc " + flags, "gcc " + flags, ""};
}

Toolchain clang(const std::string &flags) {
    return {"clang", "clang-19 " + flags, "clang-19 " + flags, ""};
}

std::vector<Toolchain> toolchainsFor(Engine engine) {
    const std::string sanitizers = " -fsanitize=address,undefined -fno-sanitize-recover=all";
    // tcc's own linker lacks the thread-local relocations that the runtime uses.
    const Toolchain tcc{"tcc", "tcc", "gcc -no-pie -z noexecstack",
                        " \"$(tcc -print-search-dirs | grep -o '/.*libtcc1.a')\""};
    if (std::getenv("YIELDC_THOROUGH"))
        return {gcc("-O0" + sanitizers),   gcc("-O1"),   gcc("-O2"),   gcc("-O3 -flto"), gcc("-Os"),
                clang("-O1" + sanitizers), clang("-O0"), clang("-O2"), clang("-O3"),     tcc};
    if (engine == Engine::Stackful)
        return {gcc("-O2"), clang("-O0" + sanitizers)};
    return {gcc("-O0" + sanitizers), gcc("-O2"), clang("-O2"), tcc};
}

CaseFile mainFileOf(const fs::path &path) {
    return CaseFile(fs::is_directory(path) ? path / "main.c" : path);
}

bool matches(const Diagnostic &warning, const Directive &directive) {
    return warning.line >= directive.nextLine && warning.line <= directive.paragraphEnd &&
           ::testing::Value(warning.message, ContainsRegex(directive.value));
}

class RunCase : public Sandbox {
public:
    RunCase(const fs::path &path, Engine engine)
        : path(path), main(mainFileOf(path)), engine(engine),
          flags(main.languageFlags() + includes + " -I. -I" +
                shellQuoted(main.path().parent_path())) {}

    void TestBody() override {
        // A header comes before its includers, and main.c may include the others' frames.
        for (const fs::path &header : filesEndingIn(".in.h"))
            lower(CaseFile(header), header.stem().stem().string() + ".h");
        for (const fs::path &source : filesEndingIn(".c"))
            if (source != main.path())
                lowerSource(source, " --header " + source.stem().string() + ".yc.h");
        lowerSource(main.path(), "");

        for (const Toolchain &toolchain : toolchainsFor(engine)) {
            SCOPED_TRACE(toolchain.compiler);
            if (!main.skips(toolchain.name) && build(toolchain))
                checkRun();
        }
    }

private:
    struct Reported {
        std::string engine;
        long frameBytes = 0;
    };

    [[nodiscard]] std::vector<fs::path> filesEndingIn(const std::string &suffix) const {
        std::vector<fs::path> files = fs::is_directory(path) ? entriesOf(path) : std::vector{path};
        std::erase_if(files,
                      [&](const fs::path &file) { return !file.native().ends_with(suffix); });
        return files;
    }

    void lowerSource(const fs::path &source, const std::string &options) {
        outputs.push_back(source.stem().string() + ".yc.c");
        lower(CaseFile(source), outputs.back() + options);
    }

    void lower(const CaseFile &file, const std::string &outputOptions) {
        const std::string source = shellQuoted(file.path());
        const std::string command = "yieldc " + source + " -o " + outputOptions +
                                    " --report=report.json" + file.joined("options") +
                                    (engine == Engine::Stackful ? " --engine=stackful" : "") +
                                    " --" + flags + " 2>&1";
        const std::string messages = sh(command);
        if (engine == Engine::Stackful)
            return;
        SCOPED_TRACE(command + "\n" + messages);
        checkWarnings(file, parseDiagnostics(messages, "warning"));
        checkReport(file);
        if (!main.skips("gcc"))
            sh("gcc -fsyntax-only " + source + flags);
        sh("clang-19 -fsyntax-only " + source + flags);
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

    [[nodiscard]] std::map<std::string, Reported> readReport() const {
        std::istringstream rows(
            sh(R"(jq -r '.functions[] | [.name, .engine, .frame_bytes] | @tsv' report.json)"));
        std::map<std::string, Reported> functions;
        for (std::string name; rows >> name;)
            rows >> functions[name].engine >> functions[name].frameBytes;
        return functions;
    }

    void checkReport(const CaseFile &file) const {
        std::map<std::string, Reported> functions = readReport();
        std::string name;
        for (const Directive &directive : file.directives("frame")) {
            long limit = 0;
            std::istringstream(directive.value) >> name >> limit;
            ASSERT_TRUE(functions.contains(name)) << name;
            EXPECT_LE(functions[name].frameBytes, limit) << name;
        }
        for (const Directive &directive : file.directives("engine")) {
            std::string wanted;
            std::istringstream(directive.value) >> name >> wanted;
            ASSERT_TRUE(functions.contains(name)) << name;
            const std::string &actual = functions[name].engine;
            EXPECT_TRUE(wanted == actual || wanted == "any" ||
                        (wanted == "stackful" && actual.ends_with("-stack")))
                << name << " is " << actual << ", not " << wanted;
            functions.erase(name);
        }
        for (const auto &[other, reported] : functions)
            EXPECT_EQ(reported.engine, "stackless") << other;
    }

    [[nodiscard]] bool build(const Toolchain &toolchain) const {
        std::string command = "rm -f ./*.o\n";
        for (const std::string &output : outputs)
            command += toolchain.compiler + warnings + flags + " -c " + output + "\n";
        for (const fs::path &user : filesEndingIn(".cpp"))
            command += "g++ -fno-exceptions -pedantic -I." + warnings + includes + " -I" +
                       shellQuoted(path) + " -c " + shellQuoted(user) + "\n";
        command += toolchain.linker + " -o program ./*.o" + toolchain.support + libraries + " -lm";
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
    std::string flags;
    std::vector<std::string> outputs;
};

[[maybe_unused]] const bool registered = [] {
    for (const fs::path &topic : entriesOf(sourceFolder() / "tests/lowering/run")) {
        if (!fs::is_directory(topic))
            continue;
        const std::string name = topic.filename();
        for (const fs::path &path : entriesOf(topic)) {
            if (path.extension() != ".c" && !fs::is_directory(path))
                continue;
            addTest<RunCase>("Run/" + name, path, Engine::Auto);
            if (!mainFileOf(path).skips("stackful"))
                addTest<RunCase>("RunStackful/" + name, path, Engine::Stackful);
        }
    }
    return true;
}();

} // namespace
} // namespace yieldc::test
