// yieldc reads with Clang's predefined macros, and GCC may take another #if branch. Macros stay in
// the output, so nothing may be concluded from one that such a branch defines.
#pragma once

#include "model/summary.h"
#include "parse/preprocessor_log.h"

#include <clang/AST/Decl.h>
#include <llvm/ADT/StringMap.h>

#include <optional>
#include <set>
#include <span>

namespace yieldc {

// What a macro's replacement may evaluate.
struct MacroText {
    std::set<llvm::StringRef> names; // keywords too
    bool usesArguments = false;
    bool assigns = false;
};

class CompilerMacros {
public:
    CompilerMacros(clang::Preprocessor &preprocessor, const PreprocessorLog &log);

    // A macro that gave one of these tokens and depends on the compiler, or nothing.
    [[nodiscard]] std::string varyingIn(const Source &source, Range range) const;
    // Whether another compiler may define a macro that is used there otherwise, even an empty one.
    [[nodiscard]] bool isAnyRedefinedIn(const Source &source, Range range) const;
    // The first macro in the body that would not be lowered rightly with its other definition.
    [[nodiscard]] std::optional<Obstacle> obstacleIn(const Source &source, Range definition,
                                                     const clang::FunctionDecl *function) const;

private:
    class BodyCheck;

    [[nodiscard]] std::span<const LoggedExpansion> expansionsIn(const Source &source,
                                                                Range range) const;

    [[nodiscard]] bool varies(llvm::StringRef name) const;

    clang::Preprocessor &preprocessor_;
    const PreprocessorLog &log_;
    std::set<llvm::StringRef> dependent_; // such as GCC_VERSION, or HAVE_X under a test of that
    llvm::StringMap<MacroText> taken_, others_; // the definitions of those, read and skipped
};

} // namespace yieldc
