// The locals that one invocation of a macro may use, under any of its definitions.
#pragma once

#include "model/unseen_use.h"
#include "parse/local_scopes.h"
#include "parse/macro_choices.h"
#include "parse/macro_text.h"

namespace yieldc {

// A use of a macro, or of a name that is a macro under other flags.
struct Invocation {
    MacroChoice choice;
    clang::SourceLocation location;
    Index token = 0;      // the first of its unit, or the one after it if it left none
    bool hasUnit = false; // so the writer can rename what it names
    bool isOutermost = true;
    Words arguments;
    std::vector<clang::SourceLocation> places; // of each word of the arguments
};

struct UnseenName {
    const clang::NamedDecl *declaration = nullptr;
    UnseenUse::Effect effect = UnseenUse::Effect::Reads;
    bool isUsed = false; // with that effect
    bool isNews = false; // the tree may not show this use
    bool isInMacroText = false;
    bool canBeMacro = true;
};

struct InvocationEffects {
    std::map<llvm::StringRef, UnseenName> locals;
    // What some definition does that no plan allows for, such as "return"; or nothing.
    llvm::StringRef surpriseByFlags, surpriseByCompiler;
    bool quotes = false;
    bool quotesOutsideAssert = false;
    std::set<llvm::StringRef> functionNames; // __func__ and its kin
};

struct InvocationContext {
    const clang::ASTContext &ast;
    const LocalScopes &scopes;
    MacroTextReader &texts;
    const std::set<llvm::StringRef> &coroutines;
    // Each variable that the tree evaluates, by the place in the file and the name.
    std::set<std::pair<clang::SourceLocation, llvm::StringRef>> evaluated;
};

InvocationEffects effectsOf(const Invocation &invocation, const InvocationContext &context);

} // namespace yieldc
