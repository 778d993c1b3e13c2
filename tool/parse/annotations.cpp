#include "parse/annotations.h"

#include "parse/arms.h"
#include "parse/source_map.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>
#include <llvm/ADT/StringSwitch.h>

namespace yieldc {
namespace {

using namespace clang;

enum class Annotation : std::uint8_t {
    Coroutine,
    Yields,
    Receives,
    Stackless,
    Stackful,
    SharedStack
};

std::optional<Annotation> annotationNamed(StringRef text) {
    return llvm::StringSwitch<std::optional<Annotation>>(text)
        .Case("yieldc.coroutine", Annotation::Coroutine)
        .Case("yieldc.yields", Annotation::Yields)
        .Case("yieldc.receives", Annotation::Receives)
        .Case("yieldc.stackless", Annotation::Stackless)
        .Case("yieldc.stackful", Annotation::Stackful)
        .Case("yieldc.shared_stack", Annotation::SharedStack)
        .Default(std::nullopt);
}

bool isAnnotation(const AnnotateAttr *attribute) {
    return !attribute->isInherited() && annotationNamed(attribute->getAnnotation());
}

// The attribute's argument is `sizeof(T *)`, or in C++ `sizeof(yc::impl::tag<T> *)`.
QualType valueTypeOf(const AnnotateAttr *attribute, const ASTContext &ast) {
    const auto *size = cast<UnaryExprOrTypeTraitExpr>((*attribute->args_begin())->IgnoreImplicit());
    const QualType type = size->getArgumentType()->getPointeeType();
    // Before C++14, <yieldc.h> has only the forms of C.
    return ast.getLangOpts().CPlusPlus14 ? firstTemplateArgument(type) : type;
}

bool isSameType(QualType left, QualType right) {
    return left.isNull() || right.isNull()
               ? left.isNull() == right.isNull()
               : left->getCanonicalTypeUnqualified() == right->getCanonicalTypeUnqualified();
}

class AnnotationReader {
public:
    AnnotationReader(const FunctionDecl *function, const std::string &name,
                     Diagnostics &diagnostics)
        : function_(function), name_(inQuotes(name)), diagnostics_(diagnostics) {}

    Annotations merged;

    void read(const Decl *declaration) {
        Annotations own;
        for (const auto *attribute : declaration->specific_attrs<AnnotateAttr>())
            if (isAnnotation(attribute))
                add(attribute, own);
        if (!own.saysCoroutine)
            return;
        if (!merged.saysCoroutine) {
            own.request = merged.request;
            merged = own;
        } else if (!isSameType(merged.yielded, own.yielded) ||
                   !isSameType(merged.received, own.received)) {
            error(function_->getLocation(),
                  "the declarations of " + name_ +
                      " yield or receive different types; give them the same annotations");
            diagnostics_.note(toModel(declaration->getLocation()), "it is also declared here");
        }
    }

private:
    void add(const AnnotateAttr *attribute, Annotations &own) {
        switch (*annotationNamed(attribute->getAnnotation())) {
        case Annotation::Stackless:
            return request(attribute, EngineRequest::Stackless);
        case Annotation::Stackful:
            return request(attribute, EngineRequest::Stackful);
        case Annotation::SharedStack:
            return request(attribute, EngineRequest::SharedStack);
        case Annotation::Yields:
            setValueType(attribute, own.yielded);
            break;
        case Annotation::Receives:
            setValueType(attribute, own.received);
            break;
        case Annotation::Coroutine:
            break;
        }
        own.saysCoroutine = true;
    }

    void request(const AnnotateAttr *attribute, EngineRequest engine) {
        if (merged.request != EngineRequest::Any &&
            (merged.request == EngineRequest::Stackless) != (engine == EngineRequest::Stackless))
            error(attribute->getLocation(), name_ + " asks for both engines; keep either "
                                                    "YC_STACKLESS or the stackful annotation");
        // YC_SHARED_STACK says all that YC_STACKFUL does, and more.
        if (merged.request != EngineRequest::SharedStack)
            merged.request = engine;
    }

    void setValueType(const AnnotateAttr *attribute, QualType &known) {
        const ASTContext &ast = function_->getASTContext();
        const QualType type = valueTypeOf(attribute, ast);
        if (!known.isNull() && !isSameType(known, type))
            error(attribute->getLocation(), "this annotation is given twice; keep one");
        // In C++, a class may be completed later, or by an instantiation.
        if (type->isVoidType() || type->isArrayType() || type->isFunctionType() ||
            (!ast.getLangOpts().CPlusPlus && type->isIncompleteType()))
            error(attribute->getLocation(),
                  "values of type " + inQuotes(type.getCanonicalType().getAsString()) +
                      " can't be yielded or received; use a complete type that can be assigned, "
                      "such as a pointer or a struct, or YC_COROUTINE for none");
        else
            known = type;
    }

    void error(SourceLocation location, std::string message) {
        diagnostics_.error(toModel(location), std::move(message));
    }

    const FunctionDecl *function_;
    std::string name_;
    Diagnostics &diagnostics_;
};

} // namespace

bool hasAnnotation(const Decl *declaration) {
    return declaration->hasAttrs() &&
           llvm::any_of(declaration->specific_attrs<AnnotateAttr>(), isAnnotation);
}

bool isCoroutine(const FunctionDecl *function) {
    return function != nullptr && llvm::any_of(function->redecls(), hasAnnotation);
}

Annotations readAnnotations(const FunctionDecl *function, const Decl *variable,
                            const std::string &name, Diagnostics &diagnostics) {
    AnnotationReader reader(function, name, diagnostics);
    if (variable != nullptr)
        reader.read(variable);
    reader.read(function);
    for (const FunctionDecl *other : function->redecls())
        if (other != function)
            reader.read(other);
    return reader.merged;
}

std::string engineWithoutCoroutine(const std::string &name) {
    return inQuotes(name) + " names an engine but is not a coroutine; add YC_COROUTINE, "
                            "YC_GENERATOR(type) or YC_RECEIVER(type)";
}

void readInstantiatedTypes(const FunctionDecl *instance, QualType &yielded, QualType &received) {
    for (const auto *attribute : instance->specific_attrs<AnnotateAttr>()) {
        const std::optional<Annotation> annotation = annotationNamed(attribute->getAnnotation());
        if (annotation != Annotation::Yields && annotation != Annotation::Receives)
            continue;
        if (const QualType type = valueTypeOf(attribute, instance->getASTContext());
            !type->isDependentType())
            (annotation == Annotation::Yields ? yielded : received) = type.getCanonicalType();
    }
}

bool isAnnotationText(StringRef literal) {
    return literal.consume_front("\"") && literal.consume_back("\"") && annotationNamed(literal);
}

QualType firstTemplateArgument(QualType type) {
    if (const auto *record =
            dyn_cast_or_null<ClassTemplateSpecializationDecl>(type->getAsCXXRecordDecl());
        record != nullptr && type->getAs<TemplateSpecializationType>() == nullptr)
        return record->getTemplateArgs()[0].getAsType();
    const auto *written = type->getAs<TemplateSpecializationType>();
    return written->isTypeAlias() ? firstTemplateArgument(written->getAliasedType())
                                  : written->template_arguments()[0].getAsType();
}

bool isMarkerFunction(const FunctionDecl *function) {
    const auto *attribute = function != nullptr ? function->getAttr<AnnotateAttr>() : nullptr;
    return attribute != nullptr && attribute->getAnnotation() == "yieldc.marker";
}

StringRef markerName(const CallExpr *call) {
    const FunctionDecl *callee = call->getDirectCallee();
    return isMarkerFunction(callee) ? callee->getName() : "";
}

bool isSuspensionMarker(StringRef name) {
    return name == "yc_yield" || name == "yc_receive" || name == "yc_wait_until" ||
           name == "yc_await" || hasArms(name);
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
