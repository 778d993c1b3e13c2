// The conditions of #if that choose the code of a *helper*, a function that is given a pointer, or
// of the helpers that it calls in turn. Under another outcome it may keep that pointer.
//
// Each helper is read once for the whole file, however many coroutines lead to it.
#pragma once

#include "parse/macro_choices.h"

#include <clang/AST/Decl.h>
#include <llvm/ADT/SparseBitVector.h>
#include <llvm/ADT/UniqueVector.h>

#include <map>

namespace yieldc {

class HelperConditions {
public:
    explicit HelperConditions(MacroChoices &macros) : choices(macros) {}

    // Up to `most` of those that the output can test at `place`. `called` may be null.
    std::vector<const IfCondition *> testableAt(const clang::FunctionDecl *called,
                                                clang::SourceLocation place, std::size_t most);

    MacroChoices &choices;

private:
    struct Helper {
        llvm::SparseBitVector<> conditions; // by their numbers in `numbered_`
        std::vector<Helper *> callers;
    };

    Helper &read(const clang::FunctionDecl *called);
    std::vector<const IfCondition *> ownConditions(const clang::FunctionDecl *definition);
    static void tellCallers(Helper &finished);

    std::map<const clang::FunctionDecl *, Helper> helpers_;
    llvm::UniqueVector<const IfCondition *> numbered_;
};

} // namespace yieldc
