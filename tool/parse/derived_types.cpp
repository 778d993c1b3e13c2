#include "parse/derived_types.h"

#include "parse/annotations.h"
#include "parse/ast_index.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>

namespace yieldc {

using namespace clang;

namespace {

enum class Derived : std::uint8_t { Type, Value };

// Adds checks of the macros and declarations that something depends on.
class Dependencies {
public:
    Dependencies(const ASTContext &ast, MacroChoices &choices, MacroChecks &checks)
        : sources_(ast.getSourceManager()), choices_(choices), checks_(checks) {}

    void ofCode(const Stmt *code, Derived derived) {
        if (code == nullptr)
            return;
        ofText(code->getSourceRange(), derived);
        ofNames(code, derived);
    }

    void ofType(QualType type) {
        while (!type.isNull()) {
            const clang::Type *plain = type.getTypePtr();
            if (const auto *alias = dyn_cast<TypedefType>(plain))
                ofDeclaration(alias->getDecl(), Derived::Type);
            if (const auto *query = dyn_cast<TypeOfExprType>(plain))
                ofCode(query->getUnderlyingExpr(), Derived::Type);
            const QualType desugared = plain->getLocallyUnqualifiedSingleStepDesugaredType();
            if (desugared.getTypePtr() != plain)
                type = desugared;
            else if (const auto *function = dyn_cast<FunctionType>(plain))
                type = function->getReturnType();
            else if (const auto *array = dyn_cast<ArrayType>(plain))
                type = array->getElementType();
            else
                type = plain->getPointeeType();
        }
    }

    void ofDeclaration(const NamedDecl *declaration, Derived derived) {
        if (declaration->getLocation().isInvalid() ||
            sources_.isInSystemHeader(declaration->getLocation()) ||
            !visited_.emplace(declaration, derived).second ||
            (isa<EnumConstantDecl>(declaration) && derived == Derived::Type))
            return;
        SourceRange text = declaration->getSourceRange();
        const auto *variable = dyn_cast<VarDecl>(declaration);
        if (const auto *function = dyn_cast<FunctionDecl>(declaration))
            text = derived == Derived::Value ? text : function->getReturnTypeSourceRange();
        else if (variable != nullptr && variable->getTypeSourceInfo() != nullptr)
            text = variable->getTypeSourceInfo()->getTypeLoc().getSourceRange();
        else if (isa<EnumConstantDecl>(declaration)) // those before it count too
            text.setBegin(cast<Decl>(declaration->getDeclContext())->getBeginLoc());

        std::vector<const IfCondition *> conditions =
            choices_.directives.conditionsAround(declaration->getLocation());
        if (text.isValid())
            llvm::append_range(conditions, choices_.directives.conditionsInside(text));
        checks_.requireSameOutcomes(choices_.testableAt(conditions, checks_.place()),
                                    declaration->getNameAsString());
        ofText(text, isa<EnumConstantDecl>(declaration) ? Derived::Value : derived);
        ofInitialiser(declaration, derived);
        if (const auto *alias = dyn_cast<TypedefNameDecl>(declaration))
            ofType(alias->getUnderlyingType());
        else if (const auto *value = dyn_cast<ValueDecl>(declaration))
            ofType(value->getType());
    }

private:
    void ofInitialiser(const NamedDecl *declaration, Derived derived) {
        if (derived != Derived::Value)
            return;
        if (const auto *variable = dyn_cast<VarDecl>(declaration);
            variable != nullptr && variable->getType().isConstQualified())
            ofCode(variable->getInit(), derived);
        if (isa<EnumConstantDecl>(declaration))
            for (const EnumConstantDecl *each :
                 cast<EnumDecl>(declaration->getDeclContext())->enumerators())
                ofNames(each->getInitExpr(), derived);
    }

    void ofText(SourceRange range, Derived derived) {
        if (range.isInvalid())
            return;
        const SourceLocation place = sources_.getExpansionLoc(range.getBegin());
        for (const StringRef word :
             choices_.reachedFrom(choices_.directives.wordsIn(range), place)) {
            const MacroInfo *macro = choices_.directives.macroAt(word, place);
            if (macro == nullptr || !visited_.emplace(macro, derived).second)
                continue;
            const MacroChoice choice = choices_.choiceOf(word, macro, checks_.place());
            if (derived == Derived::Value)
                checks_.requireSameMacro(choice);
            else if (choice.variesByFlags() || choice.isInUsersHeader)
                checks_.requireSameType(choice);
        }
    }

    void ofNames(const Stmt *code, Derived derived) {
        if (code == nullptr)
            return;
        if (const auto *name = dyn_cast<DeclRefExpr>(code))
            ofDeclaration(name->getDecl(), derived);
        else if (const auto *member = dyn_cast<MemberExpr>(code))
            ofDeclaration(member->getMemberDecl(), derived);
        else if (const auto *size = dyn_cast<UnaryExprOrTypeTraitExpr>(code))
            ofType(size->getTypeOfArgument());
        else if (isa<ExplicitCastExpr, CompoundLiteralExpr>(code))
            ofType(cast<Expr>(code)->getType());
        // A C function's arguments have no say in its result's type.
        const auto *call = dyn_cast<CallExpr>(code);
        if (call != nullptr && derived == Derived::Type && call->getBuiltinCallee() == 0 &&
            call->getDirectCallee() != nullptr && call->getDirectCallee()->isExternC())
            ofNames(call->getCallee(), derived);
        else
            for (const Stmt *child : code->children())
                ofNames(child, derived);
    }

    const SourceManager &sources_;
    MacroChoices &choices_;
    MacroChecks &checks_;
    std::set<std::pair<const void *, Derived>> visited_;
};

// Finds the places in a body where a rewrite goes by Clang's types.
class DerivedTypeFinder {
public:
    DerivedTypeFinder(const ASTContext &ast, const std::set<StringRef> &coroutines,
                      Dependencies &dependencies)
        : isCxx_(ast.getLangOpts().CPlusPlus), coroutines_(coroutines),
          dependencies_(dependencies) {}

    // Gives whether the code suspends or returns, and so is taken apart.
    bool visit(const Stmt *code) {
        if (code == nullptr)
            return false;
        bool partIsCut = false;
        for (const Stmt *child : code->children())
            partIsCut = visit(child) || partIsCut;
        if (const auto *declarations = dyn_cast<DeclStmt>(code))
            for (const Decl *declaration : declarations->decls())
                if (const auto *variable = dyn_cast<VarDecl>(declaration))
                    visitVariable(variable);
        if (const auto *selection = dyn_cast<GenericSelectionExpr>(code);
            selection != nullptr && selection->isExprPredicate() && !isUniform(selection))
            dependencies_.ofCode(selection->getControllingExpr(), Derived::Type);
        if (const auto *choice = dyn_cast<ChooseExpr>(code))
            dependencies_.ofCode(choice->getCond(), Derived::Value);
        if (const auto *choice = dyn_cast<IfStmt>(code); choice != nullptr && choice->isConstexpr())
            dependencies_.ofCode(choice->getCond(), Derived::Value);
        if (const auto *literal = dyn_cast<CompoundLiteralExpr>(code))
            visitLiteral(literal);
        const auto *value = dyn_cast<Expr>(code);
        if (value != nullptr && partIsCut && needsTemporaries(value))
            dependencies_.ofCode(value, Derived::Type);
        return partIsCut || suspends(code) || (!isCxx_ && isa<ReturnStmt>(code));
    }

private:
    // Whether it chooses only among functions, so that any choice uses the same variables.
    static bool isUniform(const GenericSelectionExpr *selection) {
        return llvm::all_of(selection->getAssocExprs(), [](const Expr *each) {
            const auto *name = dyn_cast<DeclRefExpr>(each->IgnoreParenImpCasts());
            return name != nullptr && isa<FunctionDecl>(name->getDecl()) &&
                   !isCoroutine(cast<FunctionDecl>(name->getDecl()));
        });
    }

    [[nodiscard]] bool suspends(const Stmt *code) const {
        const auto *call = dyn_cast<CallExpr>(code);
        const Expr *callee = call != nullptr ? call->getCallee()->IgnoreParenImpCasts() : nullptr;
        if (const auto *overloads = dyn_cast_or_null<OverloadExpr>(callee)) {
            const std::string name = overloads->getName().getAsString();
            return coroutines_.contains(name) || isSuspensionMarker(name);
        }
        return call != nullptr &&
               (isCoroutine(call->getDirectCallee()) || isSuspensionMarker(markerName(call)));
    }

    [[nodiscard]] bool needsTemporaries(const Expr *value) const {
        if (isa<AbstractConditionalOperator, StmtExpr>(value))
            return !value->getType()->isVoidType();
        if (const auto *binary = dyn_cast<BinaryOperator>(value);
            binary != nullptr && (binary->isCommaOp() || binary->isLogicalOp()))
            return false;
        // C++ also holds the operands that it has evaluated.
        return isa<InitListExpr>(value) ||
               (isCxx_ &&
                isa<BinaryOperator, CallExpr, CXXConstructExpr, ArraySubscriptExpr>(value));
    }

    void visitLiteral(const CompoundLiteralExpr *literal) {
        dependencies_.ofCode(literal,
                             literal->getType()->isArrayType() ? Derived::Value : Derived::Type);
    }

    void visitVariable(const VarDecl *variable) {
        const Expr *value = variable->getInit();
        if (value == nullptr || !variable->hasLocalStorage() || variable->isImplicit() ||
            variable->getTypeSourceInfo() == nullptr || isa<LambdaExpr>(value->IgnoreImplicit()))
            return;
        const auto *list = dyn_cast<InitListExpr>(value);
        const auto *written = list != nullptr ? list->getSyntacticForm() : nullptr;
        if (variable->getTypeSourceInfo()->getType()->isIncompleteArrayType()) {
            dependencies_.ofCode(value, Derived::Type); // a string, or a macro that is a list
            for (const Expr *element : written != nullptr ? written->inits() : ArrayRef<Expr *>())
                if (const auto *designated = dyn_cast<DesignatedInitExpr>(element))
                    for (unsigned i = 1; i < designated->getNumSubExprs(); ++i)
                        dependencies_.ofCode(designated->getSubExpr(i), Derived::Value);
        } else if (variable->getType()->getContainedAutoType() != nullptr && !isCxx_) {
            dependencies_.ofCode(value, Derived::Type);
        }
    }

    bool isCxx_;
    const std::set<StringRef> &coroutines_;
    Dependencies &dependencies_;
};

} // namespace

void checkDerivedTypes(const FunctionDecl *function, const std::set<StringRef> &coroutines,
                       MacroChoices &choices, MacroChecks &checks) {
    const ASTContext &ast = function->getASTContext();
    Dependencies dependencies(ast, choices, checks);
    DerivedTypeFinder(ast, coroutines, dependencies).visit(function->getBody());
    if (ast.getLangOpts().CPlusPlus)
        return;
    // A signature is written with its typedefs, but with numbers for its bounds, and no typeof.
    for (const ParmVarDecl *parameter : function->parameters())
        for (const DeclRefExpr *name : indexAst(parameter).names)
            dependencies.ofDeclaration(name->getDecl(), Derived::Value);
}

} // namespace yieldc
