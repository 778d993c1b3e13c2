#include "cxx/ast/spelling.h"

#include "cxx/ast/class_behaviour.h"
#include "cxx/ast/syntax.h"
#include "cxx/ast/type_spelling.h"
#include "parse/arithmetic_types.h"
#include "parse/llvm_version.h"

namespace yieldc::cxx {
namespace {

using namespace clang;

PrintingPolicy policyOf(const ASTContext &ast) {
    PrintingPolicy policy = ast.getPrintingPolicy();
    policy.SuppressUnwrittenScope = true;
    policy.SuppressTagKeyword = true;
    return policy;
}

bool hasName(StringRef text) {
    return !text.contains("(lambda") && !text.contains("(unnamed") && !text.contains("(anonymous");
}

// Prints names and types so that they mean the same in another scope.
class Qualifier : public PrinterHelper {
public:
    Qualifier(const ASTContext &ast, const Replacements &replacements)
        : ast_(ast), replacements_(replacements) {}

    bool handledStmt(Stmt *statement, llvm::raw_ostream &out) override {
        if (const auto found = replacements_.find(statement); found != replacements_.end()) {
            out << found->second;
            return true;
        }
        if (const auto *name = dyn_cast<DeclRefExpr>(statement);
            name != nullptr && name->getDecl()->getIdentifier() != nullptr) {
            out << meaningOf(name);
            return true;
        }
        const auto *object = dyn_cast<CXXTemporaryObjectExpr>(statement);
        const auto *conversion = dyn_cast<CXXFunctionalCastExpr>(statement);
        if (object == nullptr && conversion == nullptr)
            return false;
        const bool isList = object != nullptr && object->isListInitialization() &&
                            !object->isStdInitListInitialization();
        const bool isBare = conversion != nullptr ? conversion->isListInitialization()
                                                  : object->isStdInitListInitialization();
        out << "yc::impl::same<"
            << spell(ast_, cast<Expr>(statement)->getType()).value_or("(unnamed")
            << (isList   ? ">{"
                : isBare ? ">"
                         : ">(");
        llvm::ListSeparator comma;
        for (const Stmt *argument : statement->children())
            if (!isa<CXXDefaultArgExpr>(argument))
                argument->printPretty(out << comma, this, policyOf(ast_));
        out << (isList ? "}" : isBare ? "" : ")");
        return true;
    }

private:
    [[nodiscard]] std::string meaningOf(const DeclRefExpr *name) const {
        const ValueDecl *declaration = name->getDecl();
        std::string text = name->hasExplicitTemplateArgs() ? "::" : qualifiedName(declaration);
        if (name->hasExplicitTemplateArgs()) {
            llvm::raw_string_ostream out(text);
            declaration->getNameForDiagnostic(out, policyOf(ast_), true);
        }
        const auto comesLater = [&](const NamedDecl *each) {
            return ast_.getSourceManager().isBeforeInTranslationUnit(
                name->getLocation(), each->getCanonicalDecl()->getLocation());
        };
        const DeclContext *scope = declaration->getDeclContext()->getRedeclContext();
        const bool hasNewOverload =
            isa<FunctionDecl>(declaration) && scope->isFileContext() &&
            llvm::any_of(scope->lookup(declaration->getDeclName()), comesLater);
        return hasNewOverload
                   ? "static_cast<" +
                         pointerTypeOf(cast<FunctionDecl>(declaration)).value_or("(unnamed") +
                         ">(" + text + ")"
                   : text;
    }

    const ASTContext &ast_;
    const Replacements &replacements_;
};

// By the first of its typedefs that any scope can name.
std::string spellNumber(const ASTContext &ast, QualType type) {
    for (const auto *alias = type->getAs<TypedefType>(); alias != nullptr;
         alias = alias->desugar()->getAs<TypedefType>())
        if (alias->getDecl()->getDeclContext()->getRedeclContext()->isFileContext())
            return qualifiedName(alias->getDecl());
    return spellAsWritten(ast, type.getCanonicalType());
}

} // namespace

std::optional<std::string> spell(const ASTContext &ast, QualType type) {
    if (!type->isDependentType())
        return spellInFull(ast, type);
    const std::string text = spellAsWritten(ast, type);
    return hasName(text) ? std::optional(text) : std::nullopt;
}

std::string spellAsWritten(const ASTContext &ast, QualType type) {
    return type.isNull() ? "void" : type.getAsString(policyOf(ast));
}

std::string spellBuiltinTypeOf(const ASTContext &ast, const Expr *value) {
    const auto arithmetic = arithmeticTypeOf(ast, value);
    if (!arithmetic)
        return spellAsWritten(ast, value->getType().getCanonicalType());
    // Unlike C's, the ?: of C++ doesn't promote operands of one type.
    if (!arithmetic->isConverted || ast.isPromotableIntegerType(value->getType()))
        return spellNumber(ast, arithmetic->operands.front());
    std::string sum = "0";
    for (const QualType operand : arithmetic->operands)
        sum += " + static_cast<" + spellNumber(ast, operand) + ">(0)";
    return "decltype(" + sum + ")";
}

bool hasIndirectNumberType(const Stmt *code) {
    const auto *value = dyn_cast<Expr>(code);
    return value != nullptr && !value->getType().isNull() && value->getType()->isArithmeticType() &&
           value->getType()->isBuiltinType() && !value->getType().isCanonical();
}

std::string qualifiedName(const NamedDecl *declaration) {
    const ASTContext &ast = declaration->getASTContext();
    if (const auto *parent = dyn_cast<TagDecl>(declaration->getDeclContext());
        parent != nullptr && parent->getIdentifier() != nullptr)
        return spell(ast, typeOfTag(ast, parent)).value_or("") +
               "::" + declaration->getNameAsString();
    std::string name = declaration->getParentFunctionOrMethod() == nullptr ? "::" : "";
    llvm::raw_string_ostream out(name);
    declaration->printQualifiedName(out, policyOf(ast));
    return name;
}

std::string scopeOf(const FunctionDecl *function) {
    const std::string name = qualifiedName(function);
    return name.substr(0, name.size() - function->getNameAsString().size());
}

const CXXMethodDecl *asInstanceMethod(const FunctionDecl *function) {
    const auto *method = dyn_cast<CXXMethodDecl>(function);
    return method != nullptr && method->isImplicitObjectMemberFunction() ? method : nullptr;
}

std::string qualifiersOf(const FunctionDecl *function) {
    const CXXMethodDecl *method = asInstanceMethod(function);
    if (method == nullptr)
        return "";
    const RefQualifierKind reference = method->getRefQualifier();
    return std::string(method->isConst() ? " const" : "") + (reference == RQ_LValue   ? " &"
                                                             : reference == RQ_RValue ? " &&"
                                                                                      : "");
}

std::optional<std::string> pointerTypeOf(const FunctionDecl *function) {
    const ASTContext &ast = function->getASTContext();
    const CXXMethodDecl *method = asInstanceMethod(function);
    const auto name = [&](QualType type) { return spell(ast, type).value_or("(unnamed"); };
    std::string text = "yc::impl::pointer<" +
                       (method != nullptr ? name(typeOfTag(ast, method->getParent())) : "void") +
                       qualifiersOf(function) + ", " + name(function->getReturnType());
    for (const ParmVarDecl *parameter : function->parameters())
        text += ", " + name(parameter->getType());
    return hasName(text) ? std::optional(text + ">") : std::nullopt;
}

std::optional<std::string> spellDefault(const ParmVarDecl *parameter, const DeclContext *caller) {
    if (!parameter->hasDefaultArg() || parameter->hasUnparsedDefaultArg())
        return std::nullopt;
    const Expr *value = parameter->hasUninstantiatedDefaultArg()
                            ? parameter->getUninstantiatedDefaultArg()
                            : parameter->getDefaultArg();
    const bool isEmpty = isa<CXXUnresolvedConstructExpr, InitListExpr>(value) &&
                         !anyWritten(value, [&](const Stmt *part) {
                             return !isa<CXXUnresolvedConstructExpr, InitListExpr>(part);
                         });
    if (isEmpty && (isa<InitListExpr>(value) ||
                    parameter->getASTContext().hasSameUnqualifiedType(
                        value->getType(), parameter->getType().getNonReferenceType())))
        return "{}";
    return spellValue(parameter->getASTContext(), value, caller);
}

std::optional<std::string> spellDefault(const CXXDefaultInitExpr *member) {
    const Expr *value = member->getExpr();
    // Its temporaries would need slots, and `this` is the object.
    const bool isSelfContained = !anyWritten(value, [](const Stmt *part) {
        const auto *temporary = dyn_cast<MaterializeTemporaryExpr>(part);
        return isa<CXXThisExpr, SourceLocExpr>(part) ||
               (temporary != nullptr && !endsUnseen(temporary->getType()));
    });
    const auto *construction = dyn_cast<CXXConstructExpr>(asWritten(value));
    const bool isExplicit =
        construction != nullptr && isBraced(value) && construction->getConstructor()->isExplicit();
    return isSelfContained && !isExplicit
               ? spellValue(member->getField()->getASTContext(), value, nullptr)
               : std::nullopt;
}

std::optional<std::string> spellValue(const ASTContext &ast, const Expr *value,
                                      const DeclContext *caller, const Replacements &replacements) {
    if (value->isInstantiationDependent() || anyWritten(value, llvm::IsaPred<LambdaExpr>))
        return std::nullopt;
    std::string text;
    llvm::raw_string_ostream out(text);
    // A private constant has no name at the call, but its value does.
    if (Expr::EvalResult result;
        asWritten(value)->getType()->isIntegerType() && !isa<IntegerLiteral>(asWritten(value)) &&
        !anyWritten(value, [](const Stmt *part) { return isa<SourceLocExpr>(part); }) &&
        asWritten(value)->EvaluateAsInt(result, ast)) {
        out << "static_cast<"
            << spell(ast, asWritten(value)->getType().getUnqualifiedType()).value_or("int") << ">("
            << result.Val.getInt() << (result.Val.getInt().isUnsigned() ? "U)" : ")");
        return text;
    }
    const auto isHidden = [caller](const Stmt *part) {
        const auto *name = dyn_cast<DeclRefExpr>(part);
        const AccessSpecifier access = name != nullptr ? name->getDecl()->getAccess() : AS_none;
        return (access == AS_private || access == AS_protected) &&
               (caller == nullptr || !name->getDecl()->getDeclContext()->Encloses(caller));
    };
    if (anyWritten(value, isHidden))
        return std::nullopt;
    Qualifier qualifier(ast, replacements);
    value->printPretty(out, &qualifier, policyOf(ast));
    return hasName(text) ? std::optional(text) : std::nullopt;
}

} // namespace yieldc::cxx
