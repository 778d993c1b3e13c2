// What the instantiations in this file tell about the dependent code of its templates.
//
// A template is rewritten once, but its own tree lacks conversions, temporaries and callees:
//
//     template <class T> void show(T value) { print(value, wait()); }
//
// Only the tree of show<const char *> shows that `value` becomes a temporary std::string. An
// instantiation keeps the source locations of its template, so facts are gathered by location, and
// can then be asked of the template's own expressions.
#pragma once

#include <clang/AST/ExprCXX.h>
#include <clang/Sema/Sema.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SetVector.h>

namespace yieldc::cxx {

class Instances {
public:
    // A header's instantiations are not all in sight, so it learns only what they call.
    Instances(clang::Sema &sema, const std::vector<const clang::Decl *> &declarations,
              bool isHeader);

    [[nodiscard]] bool areAllInSight() const { return areAllInSight_; }

    [[nodiscard]] llvm::ArrayRef<const clang::FunctionDecl *>
    of(const clang::FunctionDecl *pattern) const;

    // The functions that a dependent call resolved to. Null stands for a call through a pointer.
    [[nodiscard]] llvm::ArrayRef<const clang::FunctionDecl *>
    callees(const clang::CallExpr *call) const;

    // An operand or a full expression in one instantiation, with its implicit conversions.
    struct Copy {
        const clang::Expr *expression;
        const clang::FunctionDecl *function;
    };
    [[nodiscard]] llvm::ArrayRef<Copy> copiesOfOperand(const clang::Expr *operand) const;
    [[nodiscard]] llvm::ArrayRef<Copy> copiesOfWhole(const clang::Expr *whole) const;
    // The calls and constructions that a dependent one became.
    [[nodiscard]] llvm::ArrayRef<const clang::Expr *> callsFrom(const clang::Expr *call) const;
    // The same, if any has a default argument with a temporary.
    [[nodiscard]] llvm::ArrayRef<const clang::Expr *> withDefaults(const clang::Expr *call) const;

    // How an operand was made a temporary, in any instantiation.
    struct Temporary {
        bool isItself = false;
        bool isExtended = false; // by a variable
        bool isPinned = false;
        clang::QualType converted; // to this other type, in one of them
    };
    [[nodiscard]] const Temporary *temporary(const clang::Expr *operand) const; // or null
    // Whether an operator-> made a temporary of it.
    [[nodiscard]] bool givesProxy(const clang::Expr *operand) const {
        return proxies_.contains(placeOf(operand));
    }
    // How an operand that must be complete before the next one was used. Null if that never was so.
    struct OperandUsage {
        bool asValue = false;
        bool asReference = false;
        bool isConverted = false;   // or copied
        bool isPinned = false;      // a value that can't be moved
        bool runsUnwritten = false; // a constructor or conversion that the template doesn't name
    };
    [[nodiscard]] const OperandUsage *usage(const clang::Expr *operand) const;
    // Whether it comes after something that the template's text can't make run first.
    [[nodiscard]] bool followsUnwritten(const clang::Expr *operand) const;

    // Whether it makes an object with a destructor. Clang doesn't mark those in dependent code.
    [[nodiscard]] bool makesObject(const clang::Stmt *part) const;

    // What a dependent member was, in at least one instantiation each.
    struct MemberFacts {
        bool isBitField = false;
        bool isPacked = false;
        bool isOrdinary = false;
    };
    [[nodiscard]] MemberFacts member(const clang::Expr *name) const {
        return members_.lookup(placeOf(name));
    }

    [[nodiscard]] bool isConstant(const clang::VarDecl *variable) const {
        return constants_.lookup(variable->getLocation());
    }
    // Whether a dependent initialiser, result or arm always had the very type that it initialised.
    [[nodiscard]] bool isExact(const clang::Expr *value) const;

    struct Element {
        std::string access;      // as in ".first" or "[1]"
        std::string defaultText; // the member's own initialiser, if the braces left it to that
        bool isScalar = false;   // known only with a default
        bool operator==(const Element &) const = default;
    };
    // What braces initialised, if there were objects among the elements, and those were the same in
    // every instantiation.
    [[nodiscard]] const std::vector<Element> *elements(const clang::InitListExpr *braces) const;

    [[nodiscard]] bool hasObject(const clang::InitListExpr *braces) const; // in any instantiation

    // Whether they made an initializer_list in any instantiation.
    [[nodiscard]] bool makesList(const clang::InitListExpr *braces) const {
        return arrays_.contains(braces->getLBraceLoc());
    }
    // The arrays behind the lists that these braces made, if any has to outlast its own user.
    [[nodiscard]] std::vector<Copy> lastingArrays(const clang::Expr *braces) const;

    // Whether they always made an initializer_list of the type of their elements.
    [[nodiscard]] bool isList(const clang::InitListExpr *braces) const;

    [[nodiscard]] bool isOverloaded(const clang::Expr *operation) const {
        return overloaded_.contains(operation->getExprLoc());
    }

private:
    struct Braces {
        std::vector<Element> elements;
        bool isList = true;
        bool hasObject = false;
        bool varies = false;
    };

    void addCall(const clang::CallExpr *call);
    void addFacts(const clang::FunctionDecl *function);
    void addCopies(const clang::Stmt *user, const clang::FunctionDecl *function);
    void addTemporary(const clang::MaterializeTemporaryExpr *temporary);
    void addInitializer(const clang::Expr *value);
    void addDiscarded(const clang::Expr *value);
    void addOrder(const clang::Expr *expression);
    // An instantiation keeps the locations of its template.
    using SourceSpan = std::pair<clang::SourceLocation, clang::SourceLocation>;
    static SourceSpan placeOf(const clang::Stmt *part);

    clang::Sema &sema_;
    bool areAllInSight_;
    llvm::DenseMap<SourceSpan, llvm::SmallSetVector<const clang::FunctionDecl *, 2>> callees_;
    llvm::DenseMap<SourceSpan, Temporary> temporaries_;
    llvm::DenseMap<clang::SourceLocation, std::vector<const clang::FunctionDecl *>>
        functions_; // by body
    llvm::DenseMap<SourceSpan, llvm::SmallVector<Copy, 1>> operands_;
    // By their ends, since that of `T name(a, b)` begins elsewhere once T is known.
    llvm::DenseMap<clang::SourceLocation, llvm::SmallVector<Copy, 1>> wholes_;
    llvm::DenseMap<clang::SourceLocation, llvm::SmallVector<const clang::Expr *, 1>> calls_; // too
    llvm::DenseMap<SourceSpan, OperandUsage> usages_;
    llvm::DenseMap<SourceSpan, bool> exact_;
    llvm::DenseMap<SourceSpan, MemberFacts> members_;
    llvm::DenseSet<SourceSpan> objects_, afterUnwritten_, proxies_;
    llvm::DenseMap<clang::SourceLocation, bool> constants_;
    llvm::DenseMap<clang::SourceLocation, Braces> braces_;
    llvm::DenseSet<const clang::Expr *> backingArrays_, copiedArrays_;
    llvm::DenseMap<clang::SourceLocation, llvm::SmallVector<Copy, 1>> arrays_; // by their braces
    llvm::DenseSet<clang::SourceLocation> overloaded_;
};

} // namespace yieldc::cxx
