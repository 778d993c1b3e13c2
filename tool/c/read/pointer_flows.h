// Follows the addresses of functions through a file, as flows between places:
//
//     struct ops { int (*read)(void); void *(*allocate)(size_t); };
//     void set_up(struct ops *ops, int (*read)(void)) {
//         ops->read = read;                           "set_up#1" -> "ops.read"
//         ops->allocate = malloc;                     "malloc&"  -> "ops.allocate"
//     }
//
// Whatever is reached through a pointer, a union or a cast is one place, `memory`. Structs that are
// cast to other types may overlap, so their members at equal offsets flow into each other.
#pragma once

#include "c/read/evaluated_code.h"
#include "model/call_facts.h"

#include <llvm/ADT/DenseMap.h>

#include <set>

namespace yieldc {

class PointerFlows {
public:
    using Places = std::vector<std::string>;

    explicit PointerFlows(const clang::ASTContext &ast) : ast_(ast) {}

    // `function` is null for an initialiser at file scope.
    void addCode(const EvaluatedCode &code, const clang::FunctionDecl *function);
    void addDefinition(const clang::FunctionDecl *function);
    void addVariable(const clang::VarDecl *variable);

    // Where a pointer to a function may come from. Nowhere, if it is any other value.
    Places sourcesOf(const clang::Expr *value);
    [[nodiscard]] std::vector<PointerFlow> all() const;
    [[nodiscard]] std::vector<PointerFlow> casts() const; // as in FileFacts

private:
    std::string placeOf(const clang::Expr *object);
    std::string placeOf(const clang::VarDecl *variable);
    std::string placeOf(const clang::FieldDecl *field);
    std::string placeOf(const clang::RecordDecl *record);
    std::string reachedFrom(clang::QualType type);

    void add(const std::string &from, const std::string &to);
    void add(const clang::Expr *value, const std::string &to);
    void addExpression(const clang::Expr *code);
    void addInitialiser(const clang::Expr *value, const std::string &to);
    void addAddressOf(const clang::Expr *object);
    void addCast(const clang::CastExpr *cast);
    void addCastOfFunction(clang::QualType from, clang::QualType to);
    void addView(clang::QualType from, clang::QualType to);
    void addDirectOverlaps(const clang::RecordDecl *one, const clang::RecordDecl *other);
    void addOverlaps(const clang::RecordDecl *record, const std::string &group);
    void addOffset(const clang::OffsetOfExpr *offset);
    void addAssembly(const clang::GCCAsmStmt *assembly);
    void addCall(const clang::CallExpr *call);
    void addCopy(const clang::Expr *from, const clang::Expr *to);
    void addForm(const clang::CallExpr *call);
    void excuseCasts(const clang::Expr *argument);
    void addGiven(const clang::Expr *argument, const clang::FunctionDecl *callee);
    void addTaken(const clang::FunctionDecl *function);

    const clang::ASTContext &ast_;
    std::set<std::pair<std::string, std::string>> flows_, casts_;
    std::set<std::pair<const clang::RecordDecl *, std::string>> overlapped_;
    std::set<std::pair<const clang::RecordDecl *, const clang::RecordDecl *>> castRecords_;
    llvm::DenseMap<const clang::Decl *, std::string> names_; // of variables and structs
    llvm::DenseSet<const clang::Expr *> harmless_; // conversions that take no pointer out of sight
};

} // namespace yieldc
