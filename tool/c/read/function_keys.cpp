#include "c/read/function_keys.h"

#include "model/banner.h"
#include "model/call_facts.h"
#include "parse/annotations.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/Basic/SourceManager.h>

namespace yieldc {
namespace {

using namespace clang;

bool isInlineOnly(const FunctionDecl *definition) {
    return definition->isInlined() && definition->isExternallyVisible() &&
           !definition->isInlineDefinitionExternallyVisible();
}

// An enum is compatible with its integer type.
std::string comparableName(const ASTContext &ast, QualType type) {
    if (const auto *enumeration = dyn_cast_or_null<EnumDecl>(type->getAsTagDecl());
        enumeration != nullptr && !enumeration->getIntegerType().isNull())
        type = enumeration->getIntegerType();
    PrintingPolicy policy = ast.getPrintingPolicy();
    policy.AnonymousTagLocations = false;
    policy.Bool = policy.Restrict = true;
    return type.getCanonicalType().getUnqualifiedType().getAsString(policy);
}

TypeKey composeKey(const ASTContext &ast, const FunctionType *type,
                   llvm::ArrayRef<QualType> promoted) {
    const auto *prototype = dyn_cast<FunctionProtoType>(type);
    TypeKey key;
    key.type = key.shape = comparableName(ast, type->getReturnType()) + " (";
    for (const QualType parameter : prototype != nullptr ? prototype->getParamTypes() : promoted) {
        const std::string name = comparableName(ast, parameter);
        key.type += name + ",";
        key.shape += parameter->isObjectPointerType() ? "*," : name + ",";
    }
    const char *end = prototype != nullptr && prototype->isVariadic() ? "...)" : ")";
    key.type += end;
    key.shape += end;
    return key;
}

// As in `struct pair { int a, b; } make(void) {`, where no frame can come before the function.
bool isDefinedInSignature(QualType type, const FunctionDecl *definition) {
    while (type->isPointerType() || type->isArrayType())
        type = QualType(type->getPointeeOrArrayElementType(), 0);
    const auto isOne = [definition](QualType part) {
        return isDefinedInSignature(part, definition);
    };
    if (const auto *function = type->getAs<FunctionType>()) {
        const auto *prototype = dyn_cast<FunctionProtoType>(function);
        return isOne(function->getReturnType()) ||
               (prototype != nullptr && llvm::any_of(prototype->param_types(), isOne));
    }
    const TagDecl *tag = type->getAsTagDecl();
    if (tag != nullptr && tag->getParentFunctionOrMethod() != nullptr) // in the parameter list
        return true;
    return tag != nullptr && tag->isCompleteDefinition() &&
           definition->getASTContext().getSourceManager().isPointWithin(
               tag->getBraceRange().getBegin(), definition->getBeginLoc(),
               definition->getLocation());
}

// The compiler chooses between such a body and the function of that name, which is elsewhere.
bool isExternInline(const FunctionDecl *definition) {
    return definition->hasAttr<GNUInlineAttr>() && isInlineOnly(definition);
}

// A file may define a function for real after its `extern inline` body.
bool hasOnlyExternInlineBody(const FunctionDecl *function) {
    return llvm::all_of(function->redecls(), [](const FunctionDecl *each) {
        return !each->doesThisDeclarationHaveABody() || isExternInline(each);
    });
}

} // namespace

const FunctionDecl *definitionInSight(const FunctionDecl *function) {
    const FunctionDecl *definition = function->getDefinition();
    if (definition == nullptr || definition->getBody() == nullptr)
        return nullptr;
    const SourceManager &sources = function->getASTContext().getSourceManager();
    const FileID file = sources.getFileID(sources.getExpansionLoc(definition->getLocation()));
    if (isGenerated(sources.getBufferData(file)))
        return nullptr;
    if (isCoroutine(function))
        return definition;
    // The C library's `extern inline` functions only stand in for those that it exports.
    const bool mayBeReplaced = definition->isWeak() || isExternInline(definition);
    return mayBeReplaced || definition->isMultiVersion() || definition->hasAttr<NakedAttr>() ||
                   (definition->getName().starts_with("yc_") && file != sources.getMainFileID())
               ? nullptr
               : definition;
}

std::string keyOf(const FunctionDecl *function) {
    const FunctionDecl *definition = definitionInSight(function);
    const bool isLocal =
        !function->isExternallyVisible() || (definition != nullptr && isInlineOnly(definition));
    return std::string(isLocal ? localPrefix : "") + function->getNameAsString();
}

std::string whyNoTwin(const FunctionDecl *function) {
    if (function->isVariadic())
        return "is variadic";
    if (isCoroutine(function) || isOfSystem(function))
        return "";
    const FunctionDecl *definition = function->getDefinition();
    if (!aliasedKeyOf(function).empty() && definitionInSight(function) == nullptr)
        return "is an alias";
    if (definition == nullptr || definition->getBody() == nullptr)
        return "";
    if (definition->isWeak())
        return "is weak";
    if (definition->isMultiVersion())
        return "has versions for several processors";
    if (hasOnlyExternInlineBody(function))
        return "is extern inline";
    return isDefinedInSignature(definition->getType(), definition)
               ? "defines a type in its signature"
               : "";
}

std::string aliasedKeyOf(const FunctionDecl *function) {
    const FunctionDecl *definition = function->getDefinition();
    function = definition != nullptr ? definition : function->getMostRecentDecl();
    StringRef name;
    if (const auto *alias = function->getAttr<AliasAttr>())
        name = alias->getAliasee();
    else if (const auto *label = function->getAttr<AsmLabelAttr>(); label && definition == nullptr)
        name = label->getLabel();
    if (name.empty())
        return "";
    const ASTContext &ast = function->getASTContext();
    for (const NamedDecl *named : ast.getTranslationUnitDecl()->lookup(&ast.Idents.get(name)))
        if (const auto *aliased = dyn_cast<FunctionDecl>(named))
            return keyOf(aliased);
    return name.str();
}

bool isOfSystem(const NamedDecl *declaration) {
    const Decl *first = declaration->getCanonicalDecl();
    const auto *function = dyn_cast<FunctionDecl>(first);
    return declaration->getASTContext().getSourceManager().isInSystemHeader(first->getLocation()) ||
           (function != nullptr && function->getBuiltinID() != 0) ||
           (declaration->getIdentifier() != nullptr && declaration->getName().starts_with("yc_"));
}

TypeKey typeKeyOf(const FunctionDecl *function) {
    const FunctionDecl *definition = function->getDefinition();
    function = definition != nullptr ? definition : function->getMostRecentDecl();
    const ASTContext &ast = function->getASTContext();
    std::vector<QualType> promoted;
    for (const ParmVarDecl *parameter : function->parameters()) {
        const QualType type = parameter->getType();
        promoted.push_back(ast.isPromotableIntegerType(type) ? ast.getPromotedIntegerType(type)
                                                             : type);
    }
    return composeKey(ast, function->getType()->castAs<FunctionType>(), promoted);
}

TypeKey typeKeyOf(const FunctionProtoType *type, const ASTContext &ast) {
    return composeKey(ast, type, {});
}

TypeKey typeKeyOf(const CallExpr *throughPointer, const ASTContext &ast) {
    std::vector<QualType> promoted;
    for (const Expr *argument : throughPointer->arguments())
        promoted.push_back(argument->getType());
    return composeKey(
        ast, throughPointer->getCallee()->getType()->getPointeeType()->castAs<FunctionType>(),
        promoted);
}

} // namespace yieldc
