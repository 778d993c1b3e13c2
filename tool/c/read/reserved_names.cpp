#include "c/read/reserved_names.h"

#include <clang/Sema/Sema.h>

namespace yieldc {
namespace {

using namespace clang;

// The coroutine for which yieldc makes exactly this name, or null.
const Coroutine *ownerOfName(const Program &program, StringRef name) {
    if (!name.consume_front("yc_"))
        return nullptr;
    for (const Coroutine &coroutine : program.coroutines) {
        StringRef word = name;
        if (coroutine.role != Role::Annotated || !word.consume_back(coroutine.name) ||
            !word.consume_back("_"))
            continue;
        const bool isForAll = llvm::is_contained(
            {"frame",       "init",         "next",      "send",       "close",     "result",
             "destroy",     "clone",        "handle_of", "new",        "lowered",   "left_out",
             "has_chain",   "needs_cancel", "can_clone", "can_new",    "has_start", "outcome",
             "has_outcome", "table",        "can_save",  "why_unsaved"},
            word);
        const bool isLinked = llvm::is_contained({"step", "start", "cancel", "args", "type"}, word);
        if (isForAll || (isLinked && (coroutine.exported || program.isHeader)))
            return &coroutine;
    }
    return nullptr;
}

void warnOfClash(const Context &context, StringRef name, SourceLocation location) {
    if (const Coroutine *owner = ownerOfName(context.program, name))
        context.diagnostics.warning(
            toModel(location), "yieldc needs the name " + inQuotes(name.str()) +
                                   " for the coroutine " + inQuotes(owner->name) + "; rename this");
}

bool hidesRuntimeName(const Context &context, const NamedDecl *local) {
    if (local->getParentFunctionOrMethod() == nullptr || local->hasLinkage() ||
        !local->isInIdentifierNamespace(Decl::IDNS_Ordinary))
        return false;
    return llvm::any_of(
        context.ast.getTranslationUnitDecl()->lookup(local->getDeclName()),
        [&](const NamedDecl *outer) { return context.map.token(outer->getLocation()) == none; });
}

} // namespace

void checkReservedNames(const Context &context) {
    for (const NamedDecl *declaration : context.namedLikeOurs) {
        const StringRef name = declaration->getName();
        if (hidesRuntimeName(context, declaration))
            context.diagnostics.warning(toModel(declaration->getLocation()),
                                        inQuotes(name.str()) +
                                            " hides a name that generated code may use; rename it");
        else if (!isa<FieldDecl, LabelDecl>(declaration))
            warnOfClash(context, name, declaration->getLocation());
    }
    const Preprocessor &preprocessor = context.sema.getPreprocessor();
    for (const auto &[name, state] : preprocessor.macros()) {
        const MacroInfo *macro = preprocessor.getMacroInfo(name);
        if (macro != nullptr &&
            context.ast.getSourceManager().isWrittenInMainFile(macro->getDefinitionLoc()))
            warnOfClash(context, name->getName(), macro->getDefinitionLoc());
    }
}

} // namespace yieldc
