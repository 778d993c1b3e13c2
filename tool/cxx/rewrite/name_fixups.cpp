#include "cxx/rewrite/name_fixups.h"

#include "cxx/ast/spelling.h"
#include "cxx/ast/syntax.h"
#include "cxx/ast/traversal.h"
#include "text/literal.h"

#include <clang/AST/Attr.h>
#include <llvm/ADT/StringExtras.h>

namespace yieldc::cxx {

using namespace clang;

namespace {

bool isDecltypeAuto(QualType type) {
    const AutoType *placeholder = type->getContainedAutoType();
    return placeholder != nullptr && placeholder->isDecltypeAuto();
}

const DeclRefExpr *nameIn(const Expr *value) {
    return value != nullptr ? dyn_cast<DeclRefExpr>(asWritten(asWritten(value)->IgnoreParens()))
                            : nullptr;
}

class NameFixer {
public:
    NameFixer(Step &step, const Variables &variables)
        : step_(step), file_(step.file), variables_(variables) {}

    void keepDecltype(DecltypeTypeLoc type) {
        const auto *name = dyn_cast<DeclRefExpr>(type.getUnderlyingExpr());
        const Index token = name != nullptr ? file_.text.token(name->getLocation()) : none;
        if (step_.routine.body.contains(token) && !variables_.declaredType(name->getDecl()).empty())
            file_.substitute({token - 2, token + 2}, variables_.declaredType(name->getDecl()));
    }

    // In a lambda that would copy it, `decltype((name))` is const. GCC forgets that for a
    // reference, which the name has become.
    void keepConstCapture(DecltypeTypeLoc type) {
        const auto *name = dyn_cast<DeclRefExpr>(type.getUnderlyingExpr()->IgnoreParens());
        const QualType given = type.getTypePtr()->getUnderlyingType();
        if (name == nullptr || name == type.getUnderlyingExpr() ||
            name->getDecl()->getType()->isReferenceType() || name->getType().isConstQualified() ||
            !given.getNonReferenceType().isConstQualified())
            return;
        const std::string declared = variables_.declaredType(name->getDecl());
        if (const Index token = file_.text.token(name->getLocation());
            !declared.empty() && token != none)
            file_.substitute({token, token + 1}, "std::declval<const " + declared + " &>()");
    }

    void keepDeduction(const Expr *value) {
        const auto *name = value != nullptr ? dyn_cast<DeclRefExpr>(asWritten(value)) : nullptr;
        if (name != nullptr && !variables_.declaredType(name->getDecl()).empty())
            wrap(name, "static_cast<" + variables_.declaredType(name->getDecl()) + ">");
    }

    // As in `std::array<int, row.size()>`.
    void keepConstant(const CallExpr *call) {
        const auto isMoved = [&](const Stmt *part) {
            return isa<DeclRefExpr>(part) &&
                   !variables_.declaredType(cast<DeclRefExpr>(part)->getDecl()).empty() &&
                   cast<DeclRefExpr>(part)->isNonOdrUse() == NOUR_None;
        };
        const Range range = file_.text.range(call);
        if (!step_.routine.body.contains(range.begin) || !variables_.constants().isRequired(call) ||
            call->isInstantiationDependent() || !call->getType()->isIntegerType() ||
            !anyWritten(call, isMoved))
            return;
        if (const std::optional<llvm::APSInt> value = call->getIntegerConstantExpr(file_.ast))
            file_.substitute(
                range, "static_cast<" + spell(file_.ast, call->getType()).value_or("int") + ">(" +
                           llvm::toString(*value, 10) + (value->isUnsigned() ? "U)" : ")"));
    }

    // The same in a template, where only the compiler knows the value. Any other object of the type
    // serves, since a constant expression can't read it.
    void keepDependentConstant(const DeclRefExpr *name) {
        const std::string type = variables_.declaredType(name->getDecl());
        const Index token = file_.text.token(name->getLocation());
        if (!type.empty() && name->isTypeDependent() && step_.routine.body.contains(token) &&
            name->isNonOdrUse() == NOUR_None && variables_.constants().isRequired(name) &&
            !isa<ParmVarDecl>(name->getDecl()) && !mayBeArrayBound(token))
            file_.substitute({token, token + 1}, "yc::impl::stand_in<" + type + ">.value");
    }

    void keepAlignment(const UnaryExprOrTypeTraitExpr *query) {
        const DeclRefExpr *name =
            query->isArgumentType() ? nullptr : nameIn(query->getArgumentExpr());
        if (name != nullptr && name->getDecl()->hasAttr<AlignedAttr>() &&
            llvm::is_contained({UETT_AlignOf, UETT_PreferredAlignOf}, query->getKind()) &&
            !variables_.declaredType(name->getDecl()).empty())
            file_.substitute(file_.text.range(query),
                             "std::size_t{yc_at_" + slotOf(name->getDecl()->getNameAsString()) +
                                 "::align}");
    }

    // Clang puts the name of an anonymous union where that of its member is written.
    void keepUnionMember(const DeclRefExpr *name) {
        const std::string object = variables_.nameOfUnion(name->getDecl());
        if (const Index token = file_.text.token(name->getLocation());
            !object.empty() && token != none)
            file_.substitute({token, token + 1},
                             object + "." + file_.text.joined({token, token + 1}));
    }

    void keepThrow(const CXXThrowExpr *exception) {
        const DeclRefExpr *name = nameIn(exception->getSubExpr());
        if (name != nullptr && exception->isThrownVariableInScope() && mayMove(name) &&
            !variables_.declaredType(name->getDecl()).empty())
            move(name, "yc::impl::plain<" + variables_.declaredType(name->getDecl()) + ">");
    }

    void keepReturn(const ReturnStmt *statement) {
        const DeclRefExpr *name = nameIn(statement->getRetValue());
        if (name == nullptr || !mayMove(name))
            return;
        const std::string type = variables_.declaredType(name->getDecl());
        const FunctionDecl *function = step_.routine.function;
        if (!step_.onStack)
            move(name, "typename decltype(" + step_.context + ")::type");
        else if (!type.empty())
            move(name, function->getDeclaredReturnType()->getContainedAutoType() != nullptr
                           ? "yc::impl::plain<" + type + ">"
                           : spell(file_.ast, function->getReturnType()).value_or(type));
    }

    // A step would call itself "operator()".
    void keepFunctionName(const Stmt *statement) {
        const auto *name = dyn_cast<PredefinedExpr>(statement);
        const auto *query = dyn_cast<SourceLocExpr>(statement);
        if (name != nullptr
                ? name->getIdentKind() == PredefinedIdentKind::PrettyFunction
                : query == nullptr || query->getIdentKind() != SourceLocIdentKind::Function)
            return;
        const std::string text = stringLiteral(step_.routine.function->getNameAsString());
        if (const Range range = file_.text.range(statement->getSourceRange());
            step_.routine.body.contains(range.begin))
            file_.substitute(range,
                             name != nullptr ? text : "static_cast<const char *>(" + text + ")");
    }

private:
    // Such a bound may turn out to be no constant.
    [[nodiscard]] bool mayBeArrayBound(Index token) const {
        for (Index open = token; open > step_.routine.body.begin && !file_.text.is(open, ";");
             --open)
            if (file_.text.is(open, "[") && file_.text.skipBrackets(open) > token)
                return true;
        return false;
    }

    [[nodiscard]] bool mayMove(const DeclRefExpr *name) const {
        const auto *variable = dyn_cast<VarDecl>(name->getDecl());
        if (variable == nullptr || !variable->hasLocalStorage() ||
            name->refersToEnclosingVariableOrCapture())
            return false;
        const QualType type = variable->getType();
        const QualType object = type.getNonReferenceType();
        return (object->isRecordType() || object->isDependentType()) &&
               !object.isVolatileQualified() &&
               (!type->isReferenceType() ||
                (type->isRValueReferenceType() && file_.ast.getLangOpts().CPlusPlus20));
    }

    void move(const DeclRefExpr *name, const std::string &target) {
        const std::string declared = variables_.declaredType(name->getDecl());
        wrap(name, "yc::impl::returned<" + target + ", " +
                       (declared.empty() ? "decltype(" + name->getDecl()->getNameAsString() + ")"
                                         : declared) +
                       ">");
    }

    void wrap(const DeclRefExpr *name, const std::string &function) {
        if (const Index token = file_.text.token(name->getLocation()); token != none)
            file_.substitute({token, token + 1},
                             function + "(" + name->getDecl()->getNameAsString() + ")");
    }

    Step &step_;
    File &file_;
    const Variables &variables_;
};

} // namespace

bool isUsedAsConstant(const Step &step, const Variables &variables, const ParmVarDecl *parameter) {
    bool found = false;
    Traversal traversal;
    traversal.onStatement = [&](const Stmt *statement) {
        const auto *name = dyn_cast<DeclRefExpr>(statement);
        found = found ||
                (name != nullptr && name->getDecl() == parameter &&
                 name->isNonOdrUse() != NOUR_Unevaluated && variables.constants().isRequired(name));
    };
    if (parameter->getType()->isDependentType() || parameter->getType()->isRecordType())
        traversal.run(step.routine.function);
    return found;
}

void keepMeanings(Step &step, const Variables &variables, bool isInLambda) {
    NameFixer keeper(step, variables);
    const FunctionDecl *own = step.routine.function;
    const FunctionDecl *current = own;
    const bool losesName = isInLambda && own->getOverloadedOperator() != OO_Call;
    Traversal traversal;
    traversal.onFunction = [&](const FunctionDecl *function, const LambdaExpr *, auto visit) {
        const FunctionDecl *outer = std::exchange(current, function);
        visit();
        current = outer;
    };
    traversal.onDecltype = [&](DecltypeTypeLoc type) {
        keeper.keepDecltype(type);
        keeper.keepConstCapture(type);
    };
    traversal.onVariable = [&](const VarDecl *variable) {
        if (isDecltypeAuto(variable->getType()) && variable->hasInit())
            keeper.keepDeduction(variable->isDirectInit() ? soleArgument(variable->getInit())
                                                          : variable->getInit());
    };
    traversal.onStatement = [&](const Stmt *statement) {
        const auto *result = dyn_cast<ReturnStmt>(statement);
        if (result != nullptr && isDecltypeAuto(current->getDeclaredReturnType()))
            keeper.keepDeduction(result->getRetValue());
        if (const auto *call = dyn_cast<CallExpr>(statement); call != nullptr)
            keeper.keepConstant(call);
        if (const auto *query = dyn_cast<UnaryExprOrTypeTraitExpr>(statement))
            keeper.keepAlignment(query);
        if (const auto *variable = dyn_cast<DeclRefExpr>(statement)) {
            keeper.keepDependentConstant(variable);
            keeper.keepUnionMember(variable);
        }
        if (current != own)
            return;
        if (result != nullptr && !isDecltypeAuto(current->getDeclaredReturnType()))
            keeper.keepReturn(result);
        if (const auto *exception = dyn_cast<CXXThrowExpr>(statement))
            keeper.keepThrow(exception);
        if (losesName)
            keeper.keepFunctionName(statement);
    };
    traversal.run(own);
    if (losesName)
        step.file.program.functionNames[step.file.text.token(own->getBody()->getBeginLoc())] =
            stringLiteral(own->getNameAsString());
}

} // namespace yieldc::cxx
