// yieldc reads with Clang's predefined macros, and another compiler may take another #if branch.
// That matters where the branch defines a macro that would use more of a coroutine's variables.
#pragma once

#include "frontend/recording.h"
#include "frontend/sightings.h"
#include "model/program.h"

#include <llvm/ADT/StringMap.h>

namespace yieldc {

// What a macro's replacement may evaluate.
struct MacroText {
    std::set<llvm::StringRef> names; // keywords too
    bool usesArguments = false;
};

class CompilerMacros {
public:
    CompilerMacros(clang::Preprocessor &preprocessor, const Recording &recording);

    // The first macro in the body that would not be lowered rightly with its other definition.
    [[nodiscard]] std::optional<Obstacle> obstacleIn(const clang::FunctionDecl *function,
                                                     const Sightings &seen) const;

private:
    void addExpanded(llvm::StringRef name, std::set<llvm::StringRef> &names) const;

    clang::Preprocessor &preprocessor_;
    const Recording &recording_;
    llvm::StringMap<MacroText> others_; // the skipped definitions that another compiler may read
};

} // namespace yieldc
