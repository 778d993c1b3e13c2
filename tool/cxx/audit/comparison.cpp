#include "cxx/audit/comparison.h"

#include "cxx/ast/forms.h"
#include "cxx/ast/syntax.h"
#include "model/diagnostic.h"

namespace yieldc::cxx::audit {

using namespace clang;

namespace {

// Clang gives an implicit call or construction the last token of its operand.
SourceLocation unlessBorrowed(SourceLocation bracket, const Expr *operand) {
    return operand != nullptr && operand->getEndLoc() == bracket ? SourceLocation() : bracket;
}

SourceLocation anchorLocation(const Expr *expression) {
    if (const auto *call = dyn_cast<CXXMemberCallExpr>(expression))
        return unlessBorrowed(call->getRParenLoc(), call->getImplicitObjectArgument());
    if (const auto *call = dyn_cast<CallExpr>(expression))
        return asWritten(call) == call ? call->getRParenLoc() : SourceLocation();
    if (const auto *construction = dyn_cast<CXXConstructExpr>(expression))
        return unlessBorrowed(construction->getParenOrBraceRange().getEnd(),
                              construction->getNumArgs() > 0 ? construction->getArg(0) : nullptr);
    if (const auto *list = dyn_cast<InitListExpr>(expression))
        return isElided(list) ? SourceLocation() : list->getRBraceLoc();
    if (const auto *choice = dyn_cast<AbstractConditionalOperator>(expression))
        return choice->getQuestionLoc();
    if (const auto *conversion = dyn_cast<CXXFunctionalCastExpr>(expression))
        return conversion->getRParenLoc();
    if (isa<ArraySubscriptExpr, CXXDependentScopeMemberExpr, CXXUnresolvedConstructExpr,
            ParenListExpr, CXXParenListInitExpr, ExtVectorElementExpr, StmtExpr>(expression))
        return expression->getEndLoc();
    const bool hasOwnToken =
        isa<BinaryOperator, UnaryOperator, MemberExpr, UnresolvedMemberExpr, ExplicitCastExpr,
            CXXRewrittenBinaryOperator, CXXNewExpr, CXXDeleteExpr, CXXThrowExpr, LambdaExpr,
            CXXTypeidExpr, UnaryExprOrTypeTraitExpr, CXXNoexceptExpr, CompoundLiteralExpr,
            AtomicExpr, VAArgExpr>(expression) ||
        (expression->children().empty() &&
         !isa<CXXDefaultArgExpr, CXXDefaultInitExpr, ImplicitValueInitExpr>(expression));
    return hasOwnToken ? expression->getExprLoc() : SourceLocation();
}

llvm::DenseMap<Index, Form::Kind> formsByAnchor(const Subject &subject) {
    llvm::DenseMap<Index, Form::Kind> forms;
    for (const Form &form : subject.forms)
        if (const Index anchor = anchorOf(subject.text, form.call); anchor != none)
            forms[anchor] = form.kind;
    return forms;
}

} // namespace

Index anchorOf(const EditedText &text, const Expr *expression) {
    return text.token(anchorLocation(expression));
}

Comparison::Comparison(const Subject &subject, const PrintedBody &printed,
                       const FunctionDecl *function)
    : text(subject.text), printed(printed), function(function), ast(function->getASTContext()),
      source_(subject.source), forms_(formsByAnchor(subject)),
      flow_(function, [this](const Stmt *part) { return suspensionOf(part).statement != none; }) {}

std::optional<Form::Kind> Comparison::formOf(const Stmt *part) const {
    const Index anchor = isa<CallExpr>(part) ? anchorOf(text, cast<Expr>(part)) : none;
    const auto found = anchor != none ? forms_.find(anchor) : forms_.end();
    return found != forms_.end() ? std::optional(found->second) : std::nullopt;
}

const Expr *Comparison::performed(const Expr *expression) const {
    const CallExpr *call = awaitedCall(expression);
    return call != nullptr && !formOf(call) && suspensionOf(call).statement != none ? call
                                                                                    : expression;
}

PrintedSuspension Comparison::suspensionOf(const Stmt *part) const {
    const Index anchor = isa<CallExpr>(part) ? anchorOf(text, performed(cast<Expr>(part))) : none;
    return anchor != none ? printed.suspensions.lookup(anchor) : PrintedSuspension();
}

std::string Comparison::describe(const Expr *expression) const {
    if (isa<CXXDefaultInitExpr>(expression) || isOmitted(expression))
        return "the initialiser of an omitted " + describe(expression->getType());
    constexpr Index longest = 16;
    const Range range = text.range(expression);
    std::string words;
    for (Index token = range.begin; token < std::min(range.end, range.begin + longest); ++token)
        words += (token != range.begin && source_.tokens[token].spaceBefore ? " " : "") +
                 source_.tokens[token].text;
    return inQuotes(words + (range.end - range.begin > longest ? "..." : ""));
}

std::string Comparison::describe(QualType type) const {
    return inQuotes(type.getUnqualifiedType().getAsString(ast.getPrintingPolicy()));
}

void Comparison::disagree(SourceLocation location, const std::string &what) {
    if (!finding_)
        finding_ = {toModel(location.isValid() ? location : function->getLocation()),
                    "would be lowered wrongly: " + what};
}

void Comparison::checkNotEarly(const PrintedSlot &slot, Range scope, SourceLocation location,
                               const std::string &object) {
    if (const Index next = printed.nextWithToken(slot.end);
        next != none && scope.contains(printed.statements[next].token))
        disagree(location, object + " would die too early");
}

void Comparison::checkNotLate(const PrintedSlot &slot, Range scope, SourceLocation location,
                              const std::string &object) {
    if (const Index last = slot.end != none ? printed.previousWithToken(slot.end) : none;
        last != none && printed.statements[last].token >= scope.end)
        disagree(location, object + " would die too late");
}

} // namespace yieldc::cxx::audit
