// yc::task in Clang's tree, and what the `return` statements of a function that gives one mean.
//
// To Clang, `return 5;` converts 5 to a task, through a constructor that exists only for that. The
// rewriter and the audit want the 5.
#pragma once

#include <clang/AST/ExprCXX.h>

namespace yieldc::cxx {

// Whether it is yc::name<...>, even if that is dependent.
bool isRuntimeClass(clang::QualType type, llvm::StringRef name);
bool isTaskType(clang::QualType type);
// The T of yc::task<T>.
clang::QualType valueOfTask(clang::QualType task);
// Whether any yc::task<T> has been instantiated.
bool usesTasks(clang::ASTContext &ast);
// Whether it calls one of the constructors that stand for a `return`.
bool makesTaskOfValue(const clang::Stmt *part);

struct TaskReturn {
    enum class Kind : std::uint8_t {
        Nothing, // return {};
        Braces,  // return {a, b};
        Value,   // which has yet to be converted. If it is dependent, it may turn out to be a task
        Task,    // return other();
    };

    Kind kind;
    const clang::Expr *value;
    const clang::Expr *conversion = nullptr; // to the task
};
// `function` returns a task.
TaskReturn readTaskReturn(const clang::FunctionDecl *function, const clang::ReturnStmt *statement);

} // namespace yieldc::cxx
