#include "cxx/read/constants.h"

#include "cxx/ast/syntax.h"
#include "cxx/ast/traversal.h"

#include <clang/AST/ASTContext.h>
#include <llvm/ADT/SetOperations.h>

namespace yieldc::cxx {

using namespace clang;

namespace {

bool isConstant(const VarDecl *variable);

// Whether a part of a dependent initialiser is constant in every instantiation.
bool isAlwaysConstant(const Stmt *part) {
    if (const auto *name = dyn_cast<DeclRefExpr>(part)) {
        const auto *other = dyn_cast<VarDecl>(name->getDecl());
        return other != nullptr ? isConstant(other)
                                : isa<NonTypeTemplateParmDecl, EnumConstantDecl>(name->getDecl()) &&
                                      name->getDecl()->getType()->isIntegralOrEnumerationType();
    }
    if (const auto *name = dyn_cast<DependentScopeDeclRefExpr>(part)) {
        std::string text;
        llvm::raw_string_ostream out(text);
        name->printPretty(out, nullptr, LangOptions());
        return text.starts_with("std::") && text.ends_with("::value"); // of a trait
    }
    const auto *binary = dyn_cast<BinaryOperator>(part);
    return (isa<IntegerLiteral, CharacterLiteral, CXXBoolLiteralExpr, UnaryExprOrTypeTraitExpr,
                SizeOfPackExpr, ParenExpr, CastExpr, ConditionalOperator, UnaryOperator, FullExpr>(
                part) ||
            (binary != nullptr && !binary->isAssignmentOp())) &&
           llvm::all_of(evaluatedChildren(part), isAlwaysConstant);
}

bool isConstant(const VarDecl *variable) {
    const QualType type = variable->getType();
    if (variable->isConstexpr())
        return true;
    if (!type.isConstQualified() || type.isVolatileQualified() || !variable->hasInit() ||
        isa<ParmVarDecl>(variable))
        return false;
    if (!variable->getInit()->isValueDependent() && !type->isDependentType())
        return variable->isUsableInConstantExpressions(variable->getASTContext());
    const auto mentionsItself = [&](const Stmt *part) {
        const auto *name = dyn_cast<DeclRefExpr>(part);
        return name != nullptr && name->getDecl() == variable;
    };
    return (type->isIntegralOrEnumerationType() || type->getContainedAutoType() != nullptr) &&
           !anyWritten(variable->getInit(), mentionsItself) &&
           isAlwaysConstant(variable->getInit());
}

void addConstantsIn(QualType type, std::vector<const Stmt *> &values) {
    if (const auto *array = dyn_cast<DependentSizedArrayType>(type.getCanonicalType())) {
        values.push_back(array->getSizeExpr());
        addConstantsIn(array->getElementType(), values);
    } else if (const auto *instance = type->getAs<TemplateSpecializationType>()) {
        for (const TemplateArgument &argument : instance->template_arguments())
            if (argument.getKind() == TemplateArgument::Expression)
                values.push_back(argument.getAsExpr());
    }
}

// The expressions of a template's statement that have to be constants. Some may be null.
std::vector<const Stmt *> constantsIn(const Stmt *statement) {
    if (const auto *label = dyn_cast<CaseStmt>(statement))
        return {label->getLHS(), label->getRHS()};
    if (const auto *branch = dyn_cast<IfStmt>(statement);
        branch != nullptr && branch->isConstexpr())
        return {branch->getCond()};
    std::vector<const Stmt *> values;
    if (const auto *declaration = dyn_cast<DeclStmt>(statement))
        for (const Decl *each : declaration->decls()) {
            if (const auto *assertion = dyn_cast<StaticAssertDecl>(each))
                values.push_back(assertion->getAssertExpr());
            if (const auto *variable = dyn_cast<VarDecl>(each)) {
                addConstantsIn(variable->getType(), values);
                if (variable->isConstexpr())
                    values.push_back(variable->getInit());
            }
        }
    return values;
}

} // namespace

// In a header, nothing else shows that `const T size = 2;` is a constant.
void Constants::noteRequired(const Stmt *value) {
    if (value == nullptr)
        return;
    const auto *name = dyn_cast<DeclRefExpr>(value);
    const auto *variable = name != nullptr ? dyn_cast<VarDecl>(name->getDecl()) : nullptr;
    if (variable != nullptr && variable->isLocalVarDecl() && variable->hasInit() &&
        variable->getType().isConstQualified() && variable->getType()->isDependentType() &&
        isAlwaysConstant(variable->getInit()))
        required_.insert(variable);
    // What is passed to a function, or asked for a member, need be no constant itself.
    if (isa<ParenExpr, CastExpr, BinaryOperator, UnaryOperator, FullExpr>(value))
        for (const Stmt *child : evaluatedChildren(value))
            noteRequired(child);
}

// Two frames must give two addresses for `&limit`. But a slot is no constant, and no inner function
// can name it, so only a variable that is never used in those ways can have one.
void Constants::notePointedAt(const FunctionDecl *function) {
    llvm::DenseSet<const ValueDecl *> needsNoObject;
    const FunctionDecl *current = function;
    Traversal traversal;
    traversal.onFunction = [&](const FunctionDecl *inner, const LambdaExpr *, auto visit) {
        const FunctionDecl *outer = std::exchange(current, inner);
        visit();
        current = outer;
    };
    traversal.onStatement = [&](const Stmt *part) {
        if (const auto *unary = dyn_cast<UnaryOperator>(part);
            unary != nullptr && unary->getOpcode() == UO_AddrOf)
            if (const auto *name = dyn_cast<DeclRefExpr>(unary->getSubExpr()->IgnoreParens()))
                pointedAt_.insert(name->getDecl());
        if (const auto *name = dyn_cast<DeclRefExpr>(part);
            name != nullptr && (current != function || isRequired(name)))
            needsNoObject.insert(name->getDecl());
    };
    traversal.run(function);
    llvm::set_subtract(pointedAt_, needsNoObject);
}

Constants::Constants(const File &file, const FunctionDecl *function) : file_(file) {
    const Stmt *body = function->getBody();
    if (file.isHeader)
        anyWritten(body, [&](const Stmt *part) {
            for (const Stmt *value : constantsIn(part))
                noteRequired(value);
            return false;
        });
    noteRunning(body);
    notePointedAt(function);
    llvm::DenseSet<const Stmt *> captures;
    anyWritten(body, [&](const Stmt *part) {
        if (const auto *lambda = dyn_cast<LambdaExpr>(part)) {
            captures.insert(lambda->capture_init_begin(), lambda->capture_init_end());
            for (const LambdaCapture &capture : lambda->explicit_captures())
                if (capture.capturesVariable())
                    (capture.getCaptureKind() == LCK_ByRef ? capturedByName_ : copiedByName_)
                        .insert(capture.getCapturedVar());
        }
        const auto *name = dyn_cast<DeclRefExpr>(part);
        if (name != nullptr && name->isNonOdrUse() == NOUR_None && !captures.contains(name) &&
            !(name->refersToEnclosingVariableOrCapture() &&
              copiedByName_.contains(name->getDecl())))
            addressed_.insert(name->getDecl());
        return false;
    });
}

void Constants::noteRunning(const Stmt *statement) {
    running_.insert(statement);
    const auto *branch = dyn_cast<IfStmt>(statement);
    const auto *declaration = dyn_cast<DeclStmt>(statement);
    const auto isConstantVariable = [this](const Decl *each) {
        return isa<VarDecl>(each) && isInitializedEarly(cast<VarDecl>(each));
    };
    if (isa<ConstantExpr>(statement) ||
        (declaration != nullptr && llvm::all_of(declaration->decls(), isConstantVariable)))
        return;
    if (const auto *list = dyn_cast<InitListExpr>(statement);
        list != nullptr && list->getSyntacticForm() != nullptr)
        noteRunning(list->getSyntacticForm());
    for (const Stmt *child : statement->children())
        if (child != nullptr && !running_.contains(child) &&
            (branch == nullptr || !branch->isConstexpr() || child != branch->getCond()))
            noteRunning(child);
}

bool Constants::isInitializedEarly(const VarDecl *variable) const {
    return (isConstant(variable) || required_.contains(variable) ||
            file_.catalog.instances().isConstant(variable)) &&
           !isa<DecompositionDecl>(variable);
}

Constant Constants::of(const VarDecl *variable) const {
    if (!isInitializedEarly(variable) || pointedAt_.contains(variable))
        return Constant::No;
    const CXXRecordDecl *record =
        variable->getType()->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
    if (record != nullptr && record->hasDefinition() && record->hasMutableFields())
        return Constant::No;
    if (!addressed_.contains(variable) && !capturedByName_.contains(variable))
        return Constant::Automatic;
    // A lambda can't capture a static.
    return capturedByName_.contains(variable) || copiedByName_.contains(variable)
               ? Constant::No
               : Constant::Static;
}

} // namespace yieldc::cxx
