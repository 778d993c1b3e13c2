// What everything that reads or rewrites a C++ file works with.
#pragma once

#include "cxx/model/program.h"
#include "cxx/read/catalog.h"
#include "model/names.h"
#include "model/options.h"
#include "model/retreats.h"
#include "parse/macro_choices.h"

#include <clang/Sema/Sema.h>

namespace yieldc::cxx {

struct File {
    clang::ASTContext &ast;
    clang::Sema &sema;
    const SourceMap &map;
    EditedText &text;
    Catalog &catalog;
    LoweredFile &program;
    Diagnostics &diagnostics;
    const NameSet &takenNames;
    MacroChoices &macros;
    Retreats &retreats;
    bool isHeader = false; // so its templates have instantiations that are out of sight
    bool wantsTransitions = false;
    bool hasTargetPragma = false;
    bool mayCopyBodies = false;        // under -Os the runtime's headers leave the copies out
    std::vector<std::string> faults{}; // see Options
    bool drivesDependentName = false;  // as in yc_frame(T::run), which only the output can check

    // Declarations of other files' coroutines, and the first token that needs each.
    std::map<std::string, Index> imports{};

    void error(clang::SourceLocation location, std::string message) const {
        // Without a note for each macro inside a driver form.
        diagnostics.error(toModel(ast.getSourceManager().getFileLoc(location)), std::move(message));
    }
    // For a place in a lowered header, whose own line is of no use to a reader.
    void errorInOriginal(clang::SourceLocation location, std::string message) const;
    void substitute(Range range, std::string replacement) const {
        program.substitutions.push_back({range, std::move(replacement)});
    }
};

} // namespace yieldc::cxx
