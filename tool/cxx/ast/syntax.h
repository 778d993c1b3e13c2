// Questions about Clang's C++ tree that need no knowledge of coroutines.
#pragma once

#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtCXX.h>
#include <llvm/ADT/STLFunctionalExtras.h>

namespace yieldc::cxx {

// Without the conversions, copies and temporaries that have no tokens of their own.
const clang::Expr *asWritten(const clang::Expr *expression);
// The expression that initialises the same object as this prvalue does.
const clang::Expr *initializerOf(const clang::Expr *expression);
// The temporary that a copy which compilers leave out is made from, or null.
const clang::MaterializeTemporaryExpr *elidedSource(const clang::Expr *expression);
bool isBraced(const clang::Expr *expression); // `{a, b}`, without a type before it
// What a constructor builds for `const T &name{a, b}`, which Clang records as if `name` were a
// type.
const clang::MaterializeTemporaryExpr *bracedTemporary(const clang::VarDecl *reference);
// A member that braces leave to its default constructor.
bool isOmitted(const clang::Expr *element);
// The `e` of `auto x(e)` or `auto x{e}`.
const clang::Expr *soleArgument(const clang::Expr *initializer);
// Clang counts the name or designator before braces that call a constructor as a part of them.
clang::SourceRange writtenRange(const clang::Stmt *part);
bool isElided(const clang::Expr *expression); // a list whose braces are left out
// The list of `{a, b}`, or of a dependent `T{a, b}`. Null for anything else.
const clang::InitListExpr *bracesOf(const clang::Expr *expression);
bool isDependent(const clang::Expr *expression);
bool isClassValue(const clang::Expr *expression); // a prvalue of a known class
bool givesVoid(const clang::Expr *expression);
// Of a call or a construction. Null for a call through a pointer.
const clang::FunctionDecl *calleeOf(const clang::Expr *call);

// The statement that ends an `if`, a loop or a label; null for any other.
const clang::Stmt *lastSubstatement(const clang::Stmt *statement);

// As __builtin_constant_p, which looks at its argument but never runs it.
bool isUnevaluatedBuiltin(const clang::CallExpr *call);
// The parts that run as part of this function: no lambda's body, and no operand of sizeof.
llvm::SmallVector<const clang::Stmt *, 4> evaluatedChildren(const clang::Stmt *statement);
// The same, but `a != b` has two operands even where C++20 makes it `!(b == a)`.
llvm::SmallVector<const clang::Stmt *, 4> writtenChildren(const clang::Stmt *statement);
void forEachEvaluated(const clang::Stmt *root, llvm::function_ref<void(const clang::Stmt *)> visit);
// Among all that is written, evaluated or not.
bool anyWritten(const clang::Stmt *root, llvm::function_ref<bool(const clang::Stmt *)> test);

// The declaration that the user wrote, for an instantiation.
const clang::FunctionDecl *patternOf(const clang::FunctionDecl *function);
const clang::MaterializeTemporaryExpr *boundTemporary(const clang::Expr *expression); // or null
bool isConverted(const clang::ASTContext &ast, const clang::Expr *operand);           // or copied
bool isInNamespace(const clang::Decl *declaration, llvm::StringRef innermost);
bool isInStandardLibrary(const clang::Decl *declaration);
bool isInitializerList(clang::QualType type); // or a reference to one
bool hasDestructor(clang::QualType type);     // a non-trivial one, or an unknown one
bool isCallable(const clang::Expr *argument); // a function, a pointer to one, or such an object

// The call that a range-for iterates over, with or without a yc_await; or null.
const clang::CallExpr *rangeCall(const clang::CXXForRangeStmt *loop);
// Without the default ones.
llvm::ArrayRef<const clang::Expr *> argumentsOf(const clang::CallExpr *call);

// The object of a call of a member function that is not an operator.
struct CallObject {
    const clang::Expr *base = nullptr; // null for `this`
    bool isArrow = false;
    bool isMember = false;
    bool isQualified = false;
};
CallObject objectOf(const clang::CallExpr *call);
CallObject objectOfMember(const clang::Expr *name);

} // namespace yieldc::cxx
