#include "parse/own_errors.h"

#include "parse/annotations.h"

#include <clang/AST/DeclTemplate.h>
#include <clang/Basic/DiagnosticParse.h>
#include <clang/Basic/DiagnosticSema.h>
#include <llvm/Support/Regex.h>

namespace yieldc {
namespace {

using namespace clang;

// Whether the scope, or one inside it, has a lowered template of this name.
bool hasLoweredTemplate(const DeclContext *scope, DeclarationName name) {
    return llvm::any_of(scope->decls(), [&](const Decl *each) {
        if (const auto *pattern = dyn_cast<TemplateDecl>(each))
            each = pattern->getTemplatedDecl();
        if (isa_and_nonnull<NamespaceDecl, LinkageSpecDecl, RecordDecl>(each))
            return hasLoweredTemplate(cast<DeclContext>(each), name);
        const auto *function = dyn_cast_or_null<FunctionDecl>(each);
        return function != nullptr && function->getDeclName() == name && function->isTemplated() &&
               isCoroutine(function) && function->getReturnType()->getContainedAutoType();
    });
}

DeclarationName subjectOf(const clang::Diagnostic &error) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): this is how Clang stores it
    const auto *declaration = reinterpret_cast<const NamedDecl *>(error.getRawArg(0));
    return error.getArgKind(0) == DiagnosticsEngine::ak_nameddecl
               ? declaration->getDeclName()
               : DeclarationName::getFromOpaqueInteger(error.getRawArg(0));
}

} // namespace

bool isAttributeAfterAnnotation(const clang::Diagnostic &error) {
    if (error.getID() != diag::err_attributes_not_allowed)
        return false;
    const SourceManager &sources = error.getSourceManager();
    const auto [file, offset] = sources.getDecomposedExpansionLoc(error.getLocation());
    const StringRef text = sources.getBufferData(file);
    const StringRef before = text.take_front(offset).rtrim();
    // A compiler's own attribute, such as gnu::target, may matter to the lowering.
    return llvm::Regex("YC_[A-Z_]+(\\(.*\\))?$").match(before.substr(before.rfind('\n') + 1)) &&
           !text.drop_front(offset).split("]]").first.contains("::");
}

const char *adviceOnLoweredTemplate(const clang::Diagnostic &error, Sema &sema) {
    const bool overrides =
        error.getID() == diag::err_different_return_type_for_overriding_virtual_function;
    const bool declaresAgain = llvm::is_contained({diag::err_function_template_spec_no_match,
                                                   diag::err_explicit_instantiation_not_known,
                                                   diag::err_member_def_does_not_match_ret_type},
                                                  error.getID());
    if ((!overrides && !declaresAgain) ||
        !hasLoweredTemplate(sema.getASTContext().getTranslationUnitDecl(), subjectOf(error)))
        return nullptr;
    return overrides ? "this coroutine was lowered as one that is not virtual; write 'override', "
                       "and lower its header again"
                     : "a template of a lowered header can't be specialised or instantiated "
                       "explicitly in another file; do this in the header, or use an overload";
}

} // namespace yieldc
