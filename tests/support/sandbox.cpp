#include "support/sandbox.h"

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <sys/wait.h>

namespace yieldc::test {

namespace fs = std::filesystem;

std::string shellQuoted(const std::string &word) {
    std::string quoted = "'";
    for (const char c : word)
        quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
    return quoted + "'";
}

fs::path sourceFolder() {
    return SOURCE_DIR;
}

fs::path buildFolder() {
    return BUILD_DIR;
}

std::string readFile(const fs::path &path) {
    const std::ifstream file(path, std::ios::binary);
    if (!file)
        throw std::runtime_error("can't read " + path.string());
    std::ostringstream text;
    text << file.rdbuf();
    return text.str();
}

Sandbox::Sandbox() {
    std::string name = (fs::temp_directory_path() / "yieldc-test-XXXXXX").string();
    if (!mkdtemp(name.data()))
        throw std::runtime_error("can't create " + name);
    root = fs::canonical(name);
    work = root / "work";
    fs::create_directory(work);
    environment = "unset MAKEFLAGS; export LC_ALL=C SOURCE=" + shellQuoted(SOURCE_DIR) +
                  " BUILD=" + shellQuoted(BUILD_DIR) +
                  " PATH=" + shellQuoted(fs::path(YIELDC_PROGRAM).parent_path()) + ":\"$PATH\"\n";
}

Sandbox::~Sandbox() {
    std::error_code ignored;
    if (HasFailure())
        std::cerr << "The test's files are kept in " << work << '\n';
    else
        fs::remove_all(root, ignored);
}

Outcome Sandbox::run(const std::string &command) const {
    const std::string line = "cd " + shellQuoted(work) + " && bash -e -o pipefail -c " +
                             shellQuoted(environment + command) + " </dev/null >../out 2>../err";
    const int status = std::system(line.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, readFile(root / "out"),
            readFile(root / "err")};
}

std::string Sandbox::sh(const std::string &command) const {
    const Outcome outcome = run(command);
    if (outcome.status != 0)
        throw std::runtime_error(command + "\nended with status " + std::to_string(outcome.status) +
                                 ":\n" + outcome.out + outcome.err);
    return outcome.out;
}

std::string Sandbox::failureOf(const std::string &command) const {
    const Outcome outcome = run(command);
    EXPECT_NE(outcome.status, 0) << command;
    return outcome.out + outcome.err;
}

void Sandbox::write(const std::string &name, const std::string &text) const {
    fs::create_directories((work / name).parent_path());
    std::ofstream(work / name, std::ios::binary) << text;
}

std::string Sandbox::read(const std::string &name) const {
    return readFile(work / name);
}

bool Sandbox::exists(const std::string &name) const {
    return fs::exists(work / name);
}

void Sandbox::install(const std::string &name) {
    const std::string prefix = shellQuoted(work / name);
    sh("cmake --install \"$BUILD\" --prefix \"$PWD/installed\" && mv installed " + prefix);
    environment += "export CMAKE_PREFIX_PATH=" + prefix + " PKG_CONFIG_PATH=" + prefix +
                   "/lib/pkgconfig PATH=" + prefix + "/bin:\"$PATH\"\n";
}

} // namespace yieldc::test
