#include "parse/annotations.h"

#include "parse/source_map.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <llvm/ADT/StringSwitch.h>

namespace yieldc {
namespace {

using namespace clang;

constexpr StringRef marker = "yieldc.marker";

std::optional<EngineRequest> engineNamedBy(StringRef annotation) {
    return llvm::StringSwitch<std::optional<EngineRequest>>(annotation)
        .Case("yieldc.stackless", EngineRequest::Stackless)
        .Case("yieldc.stackful", EngineRequest::Stackful)
        .Case("yieldc.shared_stack", EngineRequest::SharedStack)
        .Default(std::nullopt);
}

bool isAnnotation(const AnnotateAttr *attribute) {
    const StringRef name = attribute->getAnnotation();
    return !attribute->isInherited() &&
           (llvm::is_contained({"yieldc.coroutine", "yieldc.yields", "yieldc.receives"}, name) ||
            engineNamedBy(name));
}

// The attribute's argument is sizeof(T *).
QualType valueType(const AnnotateAttr *attribute, Diagnostics &diagnostics) {
    const auto *size = cast<UnaryExprOrTypeTraitExpr>((*attribute->args_begin())->IgnoreImplicit());
    const QualType type = size->getArgumentType()->getPointeeType();
    if (!type->isVoidType() && !type->isArrayType() && !type->isFunctionType() &&
        !type->isIncompleteType())
        return type;
    diagnostics.error(toModel(attribute->getLocation()),
                      "values of type " + inQuotes(type.getCanonicalType().getAsString()) +
                          " can't be yielded or received; use a complete type that can be "
                          "assigned, such as a pointer or a struct, or YC_COROUTINE for none");
    return {};
}

bool sameType(const ASTContext &ast, QualType left, QualType right) {
    return left.isNull() || right.isNull() ? left.isNull() == right.isNull()
                                           : ast.hasSameUnqualifiedType(left, right);
}

} // namespace

bool hasAnnotation(const Decl *declaration) {
    return declaration->hasAttrs() &&
           llvm::any_of(declaration->specific_attrs<AnnotateAttr>(), isAnnotation);
}

bool isCoroutine(const FunctionDecl *function) {
    return function != nullptr && llvm::any_of(function->redecls(), hasAnnotation);
}

Annotations readAnnotations(const FunctionDecl *function, Diagnostics &diagnostics) {
    Annotations merged;
    const FunctionDecl *first = nullptr;
    for (const FunctionDecl *declaration = function->getMostRecentDecl(); declaration != nullptr;
         declaration = declaration->getPreviousDecl()) {
        if (!hasAnnotation(declaration))
            continue;
        Annotations own;
        for (const auto *attribute : declaration->specific_attrs<AnnotateAttr>()) {
            if (!isAnnotation(attribute))
                continue;
            const StringRef name = attribute->getAnnotation();
            if (name == "yieldc.yields" || name == "yieldc.receives") {
                QualType &slot = name == "yieldc.yields" ? own.yielded : own.received;
                if (!slot.isNull())
                    diagnostics.error(toModel(attribute->getLocation()),
                                      "this annotation is given twice; keep one");
                slot = valueType(attribute, diagnostics);
            } else if (const std::optional<EngineRequest> request = engineNamedBy(name)) {
                if (merged.request != EngineRequest::Any &&
                    (merged.request == EngineRequest::Stackless) !=
                        (request == EngineRequest::Stackless))
                    diagnostics.error(toModel(attribute->getLocation()),
                                      inQuotes(function->getNameAsString()) +
                                          " asks for both engines; keep either YC_STACKLESS or "
                                          "the stackful annotation");
                // YC_SHARED_STACK says all that YC_STACKFUL does, and more.
                if (merged.request != EngineRequest::SharedStack)
                    merged.request = *request;
            }
        }
        const ASTContext &ast = function->getASTContext();
        if (first == nullptr) {
            first = declaration;
            merged.yielded = own.yielded;
            merged.received = own.received;
        } else if (!sameType(ast, merged.yielded, own.yielded) ||
                   !sameType(ast, merged.received, own.received)) {
            diagnostics.error(toModel(first->getLocation()),
                              "the declarations of " + inQuotes(function->getNameAsString()) +
                                  " yield or receive different types; give them the same "
                                  "annotations");
            diagnostics.note(toModel(declaration->getLocation()), "declared here before");
        }
    }
    return merged;
}

StringRef markerName(const CallExpr *call) {
    const FunctionDecl *callee = call->getDirectCallee();
    const auto *attribute = callee != nullptr ? callee->getAttr<AnnotateAttr>() : nullptr;
    return attribute != nullptr && attribute->getAnnotation() == marker ? callee->getName() : "";
}

bool isSuspensionMarker(StringRef name) {
    return name == "yc_yield" || name == "yc_receive" || name == "yc_wait_until";
}

bool isDefer(const Stmt *statement) {
    const auto *loop = dyn_cast<DoStmt>(statement);
    const auto *call = loop != nullptr ? dyn_cast<CallExpr>(loop->getCond()) : nullptr;
    return call != nullptr && markerName(call) == "yc_defer_marker";
}

const FunctionDecl *drivenFunction(const CallExpr *call) {
    const auto *name =
        call->getNumArgs() > 0 ? dyn_cast<DeclRefExpr>(call->getArg(0)->IgnoreImpCasts()) : nullptr;
    return name != nullptr ? dyn_cast<FunctionDecl>(name->getDecl()) : nullptr;
}

const FunctionDecl *frameOwner(QualType type) {
    while (const auto *typeOf = type->getAs<TypeOfExprType>()) {
        const auto *star = dyn_cast<UnaryOperator>(typeOf->getUnderlyingExpr()->IgnoreParens());
        const auto *call = star != nullptr ? dyn_cast<CallExpr>(star->getSubExpr()) : nullptr;
        if (call != nullptr && markerName(call) == "yc_frame")
            return drivenFunction(call);
        type = typeOf->desugar();
    }
    return nullptr;
}

} // namespace yieldc
