#include "cxx/read/unlowered_frames.h"

#include "cxx/ast/syntax.h"

namespace yieldc::cxx {

using namespace clang;

namespace {

bool isRuntimeClass(const Decl *declaration, StringRef name) {
    const auto *record = dyn_cast_or_null<CXXRecordDecl>(declaration);
    return record != nullptr && record->getName() == name && isInNamespace(record, "impl");
}

bool isMissingDefinition(const TagDecl *instance) {
    return isRuntimeClass(instance, "definition_for") &&
           llvm::any_of(instance->decls(), [](const Decl *member) {
               const auto *alias = dyn_cast<TypeAliasDecl>(member);
               return alias != nullptr &&
                      isRuntimeClass(alias->getUnderlyingType()->getAsCXXRecordDecl(),
                                     "not_lowered");
           });
}

} // namespace

void refuseUnloweredFrame(Sema &sema, const TagDecl *instance) {
    if (!isMissingDefinition(instance))
        return;
    bool isDriven = false; // a call has a message of its own
    for (const Sema::CodeSynthesisContext &each : llvm::reverse(sema.CodeSynthesisContexts)) {
        const auto *member = dyn_cast_or_null<CXXMethodDecl>(each.Entity);
        isDriven = isDriven || isRuntimeClass(each.Entity, "frame") ||
                   (member != nullptr && isRuntimeClass(member->getParent(), "forms"));
        const SourceLocation place = sema.SourceMgr.getExpansionLoc(each.PointOfInstantiation);
        if (!isDriven || !sema.SourceMgr.isWrittenInMainFile(place))
            continue;
        sema.Diags.Report(place,
                          sema.Diags.getCustomDiagID(
                              DiagnosticsEngine::Error,
                              "yieldc: this drives a function whose frame is not known here. "
                              "It must be a stackless coroutine that is defined above, or "
                              "else be named without a template's parameters"));
        return;
    }
}

} // namespace yieldc::cxx
