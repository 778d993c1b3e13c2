// A plan is made from one expansion of each macro, but the macros stay in the output, where other
// flags or another compiler may define them otherwise. For each invocation that may so vary:
//
// 1. If the definitions differ only in which locals they use, the plan allows for all of them.
//    Under NDEBUG, `yc_yield(); assert(n > 0);` still keeps `n`.
// 2. If they differ in more, such as a `return`, a declaration or a suspension, the output checks
//    that the macro is as it was (macro_checks.h). So it does if the invocation was written out
//    expanded, or gave a type that the output spells (derived_types.h).
// 3. A check can't insist on one compiler. Where that decides, the coroutine runs on a stack.
#pragma once

#include "model/summary.h"
#include "model/unseen_use.h"
#include "parse/helper_conditions.h"
#include "parse/macro_checks.h"
#include "parse/source_map.h"

#include <clang/AST/Decl.h>

namespace yieldc {

struct MacroUses {
    std::vector<UnseenUse> unseen;
    std::optional<Obstacle> obstacle;
    bool mayHideStatements = false; // where the tree has none, such as after a last call
    bool namesFunction = false;     // with __func__
};

// What the macros of one file's functions need. It adds to the source's notes.
class MacroSurvey {
public:
    MacroSurvey(MacroChoices &choices, const PreprocessorLog &log, const SourceMap &map,
                Source &source, const clang::ASTContext &ast);

    MacroUses ofCoroutine(const clang::FunctionDecl *function);
    // For a function that is edited, but keeps its variables and its flow of control.
    void checkRewrittenMacros(const clang::FunctionDecl *function);

private:
    struct Expansion {
        Index offset = 0; // of the outermost invocation
        const LoggedExpansion *logged = nullptr;
    };
    class InFunction;

    void readDeclarations(const clang::DeclContext *context);
    [[nodiscard]] Index fileScopeStart(Index token) const;

    MacroChoices &choices_;
    const PreprocessorLog &log_;
    const SourceMap &map_;
    Source &source_;
    const clang::SourceManager &sources_;
    HelperConditions helpers_{choices_};
    std::vector<Expansion> expansions_;
    std::vector<Index> declarationStarts_; // at file or namespace scope
    std::set<llvm::StringRef> coroutines_; // by name
    bool clones_ = false;                  // the file copies some frame
};

} // namespace yieldc
