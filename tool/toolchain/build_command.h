// A command that a build gives its compiler, read for what it compiles and what it writes.
//
//     gcc -O2 -MMD -x c parse.inc -x none main.o -o app
//
// has two inputs, of which parse.inc is a C source. It links, and writes the depfile app.d.
#pragma once

#include "model/index.h"
#include "toolchain/user_compiler.h"

#include <optional>

namespace yieldc {

struct BuildInput {
    std::string path;
    std::string language; // as -x gave it; empty if the extension decides
    Index position = 0;   // among the command's flags

    // A file of C or C++ that is yet to be preprocessed; and one that is no header either.
    [[nodiscard]] bool isText() const;
    [[nodiscard]] bool isSource() const;
    // Its path, behind its -x.
    [[nodiscard]] CommandWords words() const;
};

class BuildCommand {
public:
    // The last thing that it does.
    enum class Step : std::uint8_t {
        NoCode, // -E, -M, -fsyntax-only, --version, or a command that the compiler will refuse
        Assembly,
        Object,
        Link,
    };

    // `words` start with the compiler or its launcher, and may name response files.
    explicit BuildCommand(CommandWords words);

    CommandWords written;
    bool hasResponseFile = false;
    UserCompiler compiler;
    std::vector<Flag> flags; // with the inputs, and with what the response files hold
    std::vector<BuildInput> inputs;
    Step lastStep = Step::Link;

    // The value of the last flag of these kinds.
    [[nodiscard]] std::optional<std::string> valueOf(std::initializer_list<unsigned> ids) const;
    [[nodiscard]] std::optional<std::string> output() const;
    [[nodiscard]] std::optional<std::string> depfileOf(const BuildInput &source) const;
    [[nodiscard]] bool wantsEmptyRules() const; // -MP

    // Those that its flags and the environment name.
    [[nodiscard]] std::vector<std::filesystem::path> includeFolders() const;
    // Flags that let the compiler find <yieldc.h> as a last resort; none if it does already.
    [[nodiscard]] CommandWords searchForYieldc() const;

    // The flags that say how to compile: without inputs, outputs, depfile and last step.
    [[nodiscard]] CommandWords settings() const;
};

} // namespace yieldc
