// What every part of the C reader works with while it builds the model of one file.
#pragma once

#include "c/model/program.h"
#include "c/read/frame_sizes.h"
#include "parse/annotations.h"
#include "parse/macro_uses.h"
#include "parse/source_map.h"

#include <clang/AST/ASTContext.h>

namespace yieldc {

class CallRoutes;

struct Context {
    clang::ASTContext &ast;
    clang::Sema &sema;
    const SourceMap &map;
    MacroChoices &macros;
    MacroSurvey &macroSurvey;
    Program &program;
    Diagnostics &diagnostics;
    FrameSizes &frameSizes;
    CallRoutes &routes;

    std::string firstExported{}; // the name of a coroutine that this file defines, if any
    Names fileNames{program.takenNames};
    llvm::DenseMap<const clang::FunctionDecl *, Index> coroutines{}; // by canonical declaration
    std::vector<Annotations> annotations{};                          // for each coroutine

    std::vector<const clang::NamedDecl *> namedLikeOurs{}; // the user's, that start with yc_

    Index reading = none; // the offset of the declaration that is being read

    // Adds the coroutine, or the twin, to the program when it is first seen.
    Index coroutineIndex(const clang::FunctionDecl *function);

    void error(clang::SourceLocation location, std::string message) const {
        diagnostics.error(toModel(location), std::move(message));
    }
};

} // namespace yieldc
