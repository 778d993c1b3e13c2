// What the preprocessor did, kept while the parser runs because the AST forgets it.
#pragma once

#include "model/source.h"

#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/Sema.h>

namespace yieldc {

struct RecordedToken {
    clang::Token token;
    bool namesMacro = false;
};

struct RecordedInclude {
    clang::SourceLocation hash;
    clang::SourceLocation end;
    std::string directive;
};

struct Recording {
    std::vector<RecordedToken> tokens;
    bool usesPacking = false;
    // The rest is about the main file only, and in its order.
    std::vector<RecordedInclude> includes;
    std::vector<Index> macroChanges; // offsets
    std::vector<clang::SourceRange> skipped;
    // Offsets of the outermost invocations that did each of these.
    std::vector<Index> lineUses, counterUses, pastedMacros, pragmas;
    clang::SourceRange deferDefinition;
};

// `recording` must outlive the parse.
void record(clang::Sema &sema, Recording &recording);

} // namespace yieldc
