// The two accounts of one function, side by side, and the first place where they disagree.
#pragma once

#include "cxx/audit/audit.h"
#include "cxx/audit/printed_body.h"
#include "cxx/audit/source_flow.h"

namespace yieldc::cxx::audit {

// A token of its own, whose place in the output shows when it runs: an operator, a name, or the
// bracket that ends a call. None for an implicit operation.
Index anchorOf(const EditedText &text, const clang::Expr *expression);

// The local that a full expression initialises.
struct Owner {
    Range scope{};
    Index statement = none; // that declares it, unless it has become a slot
    bool isRange = false;   // of a range-for, which may keep more temporaries than C++ asks
};

class Comparison {
public:
    // `function` is one of the subject's bodies.
    Comparison(const Subject &subject, const PrintedBody &printed,
               const clang::FunctionDecl *function);

    const EditedText &text;
    const PrintedBody &printed;
    const clang::FunctionDecl *const function;
    clang::ASTContext &ast;

    [[nodiscard]] const SourceFlow &flow() const { return flow_; }
    [[nodiscard]] std::optional<Form::Kind> formOf(const clang::Stmt *part) const;
    // The statement that has its anchor, or none.
    [[nodiscard]] Index statementOf(const clang::Expr *expression) const {
        return printed.find(anchorOf(text, expression)).statement;
    }
    // The call of a task whose body runs in place of this yc_await, or else the expression itself.
    [[nodiscard]] const clang::Expr *performed(const clang::Expr *expression) const;
    // Where the output suspends for it, if it does.
    [[nodiscard]] PrintedSuspension suspensionOf(const clang::Stmt *part) const;

    // For messages: its text in quotes, or what it does if it has none.
    [[nodiscard]] std::string describe(const clang::Expr *expression) const;
    [[nodiscard]] std::string describe(clang::QualType type) const;
    void disagree(clang::SourceLocation location, const std::string &what);
    // Objects to a slot that ends before or after these tokens do.
    void checkNotEarly(const PrintedSlot &slot, Range scope, clang::SourceLocation location,
                       const std::string &object);
    void checkNotLate(const PrintedSlot &slot, Range scope, clang::SourceLocation location,
                      const std::string &object);
    [[nodiscard]] const std::optional<Obstacle> &finding() const { return finding_; }

private:
    const Source &source_;
    llvm::DenseMap<Index, Form::Kind> forms_; // by anchor, which instantiations share
    SourceFlow flow_;
    std::optional<Obstacle> finding_;
};

} // namespace yieldc::cxx::audit
