#include "survey.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtCXX.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>

namespace yieldc::differential {

using namespace clang;

std::optional<Span> spanOf(SourceRange tokens, const ASTContext &context) {
    const SourceManager &sources = context.getSourceManager();
    const CharSourceRange text = Lexer::makeFileCharRange(CharSourceRange::getTokenRange(tokens),
                                                          sources, context.getLangOpts());
    if (text.isInvalid() || !sources.isWrittenInMainFile(text.getBegin()))
        return std::nullopt;
    return Span{sources.getFileOffset(text.getBegin()), sources.getFileOffset(text.getEnd())};
}

namespace {

Function writtenDefinition(Function function) {
    const Function pattern = function->getTemplateInstantiationPattern();
    return (pattern != nullptr ? pattern : function)->getDefinition();
}

// Whether its text is an expression of its own, which means the same behind a comma.
bool standsAlone(const Expr *expression) {
    if (expression->refersToBitField())
        return false; // behind a comma, GCC can't pass it to a template's operator
    // A condition that declares a variable names it without any text.
    if (const auto *name = dyn_cast<DeclRefExpr>(expression))
        return isa<VarDecl, BindingDecl>(name->getDecl()) &&
               name->getLocation() != name->getDecl()->getLocation();
    if (const auto *member = dyn_cast<MemberExpr>(expression))
        return isa<FieldDecl>(member->getMemberDecl()) &&
               member->getMemberDecl()->getIdentifier() != nullptr;
    if (const auto *self = dyn_cast<CXXThisExpr>(expression))
        return !self->isImplicit();
    if (const auto *call = dyn_cast<CXXOperatorCallExpr>(expression))
        return call->getOperator() != OO_Arrow;
    if (const auto *call = dyn_cast<CallExpr>(expression))
        return !isa_and_nonnull<CXXConversionDecl>(call->getDirectCallee());
    return !expression->hasPlaceholderType() &&
           isa<UnaryOperator, BinaryOperator, ConditionalOperator, ExplicitCastExpr,
               ArraySubscriptExpr, CXXTemporaryObjectExpr, CXXNewExpr>(expression);
}

// As a bound, a null pointer or a narrowed element has to.
bool mayHaveToStayConstant(const Expr *expression, const ASTContext &context) {
    const bool isCallee = expression->hasPlaceholderType() ||
                          expression->IgnoreParenImpCasts()->getType()->isFunctionType();
    return isa<ConstantExpr>(expression) || (!isCallee && expression->isEvaluatable(context));
}

bool canBeMoved(const CXXRecordDecl *record) {
    return record->hasSimpleMoveConstructor() ||
           llvm::any_of(record->ctors(), [](const CXXConstructorDecl *each) {
               return each->isMoveConstructor() && !each->isDeleted() &&
                      each->getAccess() == AS_public;
           });
}

Passing passingOf(const Expr *expression) {
    const QualType type = expression->getType();
    if (expression->isLValue())
        return Passing::ByReference;
    const CXXRecordDecl *record = type->getAsCXXRecordDecl();
    const bool moves = type->isScalarType() || (record != nullptr && canBeMoved(record));
    return expression->isPRValue() && moves && !type.isConstQualified() ? Passing::ByValue
                                                                        : Passing::Impossible;
}

// The callee's name, if another name in its place would be looked up in the same scope.
std::optional<SourceLocation> plainNameOf(const CallExpr *call) {
    const Expr *callee = call->getCallee()->IgnoreParenImpCasts();
    if (const auto *name = dyn_cast<DeclRefExpr>(callee);
        name != nullptr && !isa<UsingShadowDecl>(name->getFoundDecl()))
        return name->getLocation();
    if (const auto *member = dyn_cast<MemberExpr>(callee);
        member != nullptr && !isa<UsingShadowDecl>(member->getFoundDecl().getDecl()))
        return member->getMemberLoc();
    return std::nullopt;
}

class Surveyor {
public:
    Surveyor(const ASTContext &context, llvm::function_ref<bool(Function)> mayBeCoroutine)
        : context_(&context), mayBeCoroutine_(mayBeCoroutine) {}

    std::map<Function, Places> run(Function root) {
        instances_.insert(root);
        // NOLINTNEXTLINE(modernize-loop-convert): the list grows on the way
        for (std::size_t next = 0; next < instances_.size(); ++next) {
            const Function written = writtenDefinition(instances_[next]);
            if (!places_.contains(written))
                excludePacks(written->getBody());
            current_ = &places_[written];
            visit(instances_[next]->getBody());
        }
        for (auto &[function, places] : places_) {
            std::erase_if(places.expressions,
                          [&](const auto &each) { return isExcluded(each.first); });
            std::erase_if(places.calls, [&](const auto &each) {
                return isExcluded({each.first - 1, each.first});
            });
        }
        return std::move(places_);
    }

private:
    void exclude(SourceRange tokens) {
        if (const auto span = spanOf(tokens, *context_))
            excluded_.insert(*span);
    }

    [[nodiscard]] bool isExcluded(Span span) const {
        return llvm::any_of(excluded_, [&](Span outer) {
            return outer.begin <= span.begin && span.end <= outer.end;
        });
    }

    // A suspension in the expansion of a pack is known to need a stack.
    void excludePacks(const Stmt *node) {
        if (isa_and_nonnull<PackExpansionExpr, CXXFoldExpr>(node))
            exclude(node->getSourceRange());
        else if (node != nullptr)
            for (const Stmt *child : node->children())
                excludePacks(child);
    }

    void visit(const Stmt *node) {
        if (node == nullptr || isa<AsmStmt>(node))
            return;
        if (const auto *expression = dyn_cast<Expr>(node)) {
            visitExpression(expression);
        } else if (const auto *handler = dyn_cast<CXXCatchStmt>(node)) {
            const auto brace = spanOf(handler->getHandlerBlock()->getBeginLoc(), *context_);
            if (brace && handler->getExceptionDecl() == nullptr)
                current_->catchAllHandlers.insert(brace->end);
        } else if (const auto *loop = dyn_cast<CXXForRangeStmt>(node)) {
            visit(loop->getInit());
            visit(loop->getRangeInit());
            visit(loop->getBody());
        } else if (const auto *declarations = dyn_cast<DeclStmt>(node)) {
            for (const Decl *declaration : declarations->decls())
                if (const auto *local = dyn_cast<VarDecl>(declaration);
                    local != nullptr && local->hasLocalStorage() && !local->isConstexpr())
                    visit(local->getInit());
        } else {
            if (const auto *exit = dyn_cast<ReturnStmt>(node))
                keepImplicitMove(exit->getRetValue());
            for (const Stmt *child : node->children()) {
                if (isa<CompoundStmt>(node))
                    noteStatement(child);
                visit(child);
            }
        }
    }

    void noteStatement(const Stmt *statement) {
        while (const auto *label = dyn_cast<SwitchCase>(statement))
            statement = label->getSubStmt();
        // An attributed statement may start with a pragma, which must start its line.
        if (isa<AttributedStmt>(statement))
            return;
        SourceLocation start = statement->getBeginLoc();
        const SourceManager &sources = context_->getSourceManager();
        if (start.isMacroID() &&
            !Lexer::isAtStartOfMacroExpansion(start, sources, context_->getLangOpts(), &start))
            return;
        if (sources.isWrittenInMainFile(start))
            current_->statements.insert(sources.getFileOffset(start));
    }

    // Only a bare name is moved by `return` and `throw`.
    void keepImplicitMove(const Expr *operand) {
        if (operand != nullptr && !operand->getType()->isScalarType() &&
            isa<DeclRefExpr>(operand->IgnoreUnlessSpelledInSource()))
            exclude(operand->IgnoreUnlessSpelledInSource()->getSourceRange());
    }

    void visitExpression(const Expr *expression) {
        if (isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr, CXXTypeidExpr, StmtExpr>(expression))
            return;
        if (mayHaveToStayConstant(expression, *context_)) {
            exclude(expression->getSourceRange());
            return;
        }
        if (const auto *lambda = dyn_cast<LambdaExpr>(expression)) {
            for (const LambdaCapture &capture : lambda->explicit_captures())
                if (lambda->isInitCapture(&capture))
                    visit(cast<VarDecl>(capture.getCapturedVar())->getInit());
            return;
        }
        if (const auto *rewritten = dyn_cast<CXXRewrittenBinaryOperator>(expression)) {
            visit(rewritten->getDecomposedForm().LHS);
            visit(rewritten->getDecomposedForm().RHS);
            return;
        }
        if (const auto *thrown = dyn_cast<CXXThrowExpr>(expression))
            keepImplicitMove(thrown->getSubExpr());
        if (const auto *call = dyn_cast<CallExpr>(expression))
            noteCall(call);
        const auto span = spanOf(expression->getSourceRange(), *context_);
        if (span && standsAlone(expression)) {
            const Passing passing = passingOf(expression);
            Passing &known = current_->expressions.try_emplace(*span, passing).first->second;
            if (known != passing)
                known = Passing::Impossible;
        }
        for (const Stmt *child : expression->children())
            visit(child);
    }

    void noteCall(const CallExpr *call) {
        const Function callee = call->getDirectCallee();
        const auto name = plainNameOf(call);
        const auto span = spanOf(name.value_or(call->getCallee()->getExprLoc()), *context_);
        if (!span)
            return;
        if (callee != nullptr && callee->getNameAsString() == "may_yield") {
            current_->pauses.insert(span->begin);
            return;
        }
        const Function written = callee != nullptr ? writtenDefinition(callee) : nullptr;
        const bool follows =
            name && written != nullptr && callee->hasBody() && mayBeCoroutine_(written);
        current_->calls[span->end].insert(follows ? written : nullptr);
        if (follows)
            instances_.insert(callee->getDefinition());
    }

    const ASTContext *context_;
    llvm::function_ref<bool(Function)> mayBeCoroutine_;
    llvm::SetVector<Function> instances_;
    std::map<Function, Places> places_;
    Places *current_ = nullptr;
    std::set<Span> excluded_;
};

} // namespace

std::map<Function, Places> survey(Function root,
                                  llvm::function_ref<bool(Function)> mayBeCoroutine) {
    std::map<Function, Places> all = Surveyor(root->getASTContext(), mayBeCoroutine).run(root);
    for (auto &[function, places] : all)
        std::erase_if(places.calls, [](const auto &call) { return call.second.contains(nullptr); });
    return all;
}

} // namespace yieldc::differential
