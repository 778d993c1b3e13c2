#include "cxx/audit/placement.h"

#include "cxx/ast/forms.h"
#include "cxx/ast/syntax.h"
#include "cxx/audit/effects.h"

namespace yieldc::cxx::audit {

using namespace clang;

namespace {

class Placer {
public:
    Placer(Comparison &comparison, const Expr *replaced)
        : comparison_(comparison), replaced_(replaced) {}

    Spans spans;

    // `outer` is the statement of the nearest operation around it.
    Span visit(const Expr *expression, Index outer) {
        const Index anchor = anchorOf(comparison_.text, expression);
        const PrintedToken own = comparison_.printed.find(anchor);
        const Index suspension = comparison_.suspensionOf(expression).statement;
        if (anchor != none && (acts(expression) || isa<CXXTemporaryObjectExpr>(expression))) {
            if (comparison_.flow().evaluates(expression))
                checkRunsOnce(expression, own.count);
            else if (suspension != none ||
                     (own.count > 0 && outer != none && own.statement != outer))
                disagree(expression, "is never evaluated, but would run");
        }
        Span span;
        span.add(own.statement);
        span.add(suspension);
        for (const Stmt *part : partsOf(expression))
            if (const auto *operand = dyn_cast_or_null<Expr>(part))
                span.add(visit(operand, anchor != none ? own.statement : outer));
        return spans[expression] = span;
    }

private:
    // With the unevaluated ones, but without the statements of a lambda.
    static llvm::SmallVector<const Stmt *, 4> partsOf(const Expr *expression) {
        if (isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr, CXXTypeidExpr>(expression))
            return llvm::to_vector<4>(expression->children());
        if (isRace(expression))
            return llvm::to_vector_of<const Stmt *, 4>(armsIn(expression));
        return writtenChildren(expression);
    }

    void checkRunsOnce(const Expr *operation, unsigned count) {
        const bool suspends = comparison_.suspensionOf(operation).statement != none;
        const std::optional<Form::Kind> form = comparison_.formOf(operation);
        if (count > 1)
            disagree(operation, "would run twice");
        else if (form && !suspends && !isDelegatedCall(operation, *form))
            disagree(operation, "would not suspend");
        // The brackets of `T(a)` may become those of a slot.
        else if (!form && !suspends && count == 0 && acts(operation) && operation != replaced_)
            disagree(operation, "would never run");
    }

    [[nodiscard]] bool isDelegatedCall(const Expr *operation, Form::Kind form) const {
        return form == Form::Kind::Delegation &&
               anyWritten(cast<CallExpr>(operation)->getArg(0), [&](const Stmt *part) {
                   return comparison_.suspensionOf(part).statement != none;
               });
    }

    void disagree(const Expr *operation, const std::string &what) {
        comparison_.disagree(operation->getExprLoc(), comparison_.describe(operation) + " " + what);
    }

    Comparison &comparison_;
    const Expr *replaced_;
};

} // namespace

Spans place(Comparison &comparison, const Expr *whole, const Expr *replaced) {
    Placer placer(comparison, replaced);
    placer.visit(whole, none);
    return std::move(placer.spans);
}

} // namespace yieldc::cxx::audit
