// Runs Clang on the input, and keeps it alive for as long as later stages may need to point into
// it.
#pragma once

#include "model/diagnostic.h"
#include "model/options.h"

#include <functional>

namespace clang {
class FunctionDecl;
class Sema;
} // namespace clang

namespace yieldc {

// Every stage recurses over the source's nesting. Pages are used only when they are touched.
inline constexpr unsigned parserStackBytes = 512U << 20U;

struct PreprocessorLog;

struct ParsedFile {
    clang::Sema &sema;
    const PreprocessorLog &log;
    const std::vector<std::string> &commandLine; // to parse the output in the same way
    const std::vector<const clang::FunctionDecl *> &instantiations; // those with a body
    bool isCxx = false;
};

struct ParseCallbacks {
    std::function<void(const ParsedFile &, Diagnostics &)> parsed;
    std::function<void(std::string_view text)> alreadyLowered;
    const std::string *text = nullptr; // to read in the input's place
};

// Calls `consume` if the input has no errors, and prints all diagnostics. Gives the files that were
// read, or nothing after an error. An earlier output at the header's path is read as empty.
std::optional<std::vector<std::string>> parse(const std::vector<std::string> &commandLine,
                                              const Options &options,
                                              const ParseCallbacks &consume);

} // namespace yieldc
