// What the preprocessor did, kept while the parser runs because the AST forgets it.
#pragma once

#include "model/source.h"

#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/Sema.h>

namespace yieldc {

struct LoggedToken {
    clang::Token token;
    bool namesMacro = false;
    bool isDefined = false; // as a macro, at that point
};

struct LoggedInclude {
    clang::SourceLocation hash;
    clang::SourceLocation end;
    std::string directive;
};

// An #include in any file, even one that was skipped since it had been read before.
struct LoggedInclusion {
    clang::SourceLocation hash;
    clang::SourceLocation end; // of the name
    const clang::FileEntry *file = nullptr;
    std::string quotedName; // empty if it is in angle brackets
};

struct LoggedExpansion {
    clang::Token name;
    const clang::MacroInfo *macro = nullptr;
    clang::SourceLocation end;
    std::vector<clang::Token> arguments; // not yet expanded, with commas between them
};

struct LoggedPragma {
    clang::SourceLocation location;
    bool onlyAffectsWarnings = false;
};

struct PreprocessorLog {
    std::vector<LoggedToken> tokens;
    bool usesPacking = false;
    std::vector<clang::FileID> usersFiles;
    std::vector<LoggedInclusion> inclusions;
    llvm::DenseSet<clang::SourceLocation> definitions;    // of the macros that took effect
    llvm::DenseMap<clang::SourceLocation, bool> outcomes; // of each #if, by its keyword
    // The rest is about the main file only, and in its order.
    std::vector<LoggedInclude> includes;
    std::vector<LoggedExpansion> expansions;
    std::vector<LoggedPragma> pragmasInMacros;
    std::vector<Index> macroChanges; // offsets
    std::vector<clang::SourceRange> skipped;
    // Offsets of the outermost invocations that did each of these.
    std::vector<Index> lineUses, counterUses, pastedMacros, pragmas;
    // The definitions of some macros in <yieldc.h>.
    std::vector<const clang::MacroInfo *> wrappers; // yc_defer, yc_race and yc_all
    clang::SourceRange frameStandIn;
};

// `log` must outlive the parse.
void record(clang::Sema &sema, PreprocessorLog &log);

} // namespace yieldc
