#include "parse/local_scopes.h"

#include "parse/annotations.h"

#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtCXX.h>

namespace yieldc {

using namespace clang;

LocalScopes::LocalScopes(const SourceMap &map, const FunctionDecl *function) : map_(map) {
    for (const ParmVarDecl *parameter : function->parameters())
        declare(parameter, none);
    visit(function->getBody(), none);
}

void LocalScopes::declare(const Decl *declaration, Index scopeEnd) {
    if (const auto *enumeration = dyn_cast_or_null<EnumDecl>(declaration))
        for (const EnumConstantDecl *constant : enumeration->enumerators())
            declare(constant, scopeEnd);
    if (const auto *object = dyn_cast_or_null<DecompositionDecl>(declaration))
        for (const BindingDecl *binding : object->bindings())
            declare(binding, scopeEnd);
    const auto *named = dyn_cast_or_null<NamedDecl>(declaration);
    if (named != nullptr && named->getIdentifier() != nullptr && !isa<TagDecl>(named))
        byName_[named->getName()].push_back({named, {map_.token(named->getLocation()), scopeEnd}});
}

void LocalScopes::visit(const Stmt *statement, Index scopeEnd) {
    if (statement == nullptr)
        return;
    if (isa<CompoundStmt, ForStmt, IfStmt, WhileStmt, SwitchStmt, CXXForRangeStmt, CXXCatchStmt,
            LambdaExpr>(statement))
        if (const Index last = map_.token(statement->getEndLoc()); last != none)
            scopeEnd = last + 1;
    if (isa<LambdaExpr>(statement) || isDefer(statement))
        closures_.push_back(map_.range(statement->getSourceRange()));
    if (const auto *declarations = dyn_cast<DeclStmt>(statement))
        for (const Decl *declaration : declarations->decls())
            declare(declaration, scopeEnd);
    if (const auto *handler = dyn_cast<CXXCatchStmt>(statement))
        declare(handler->getExceptionDecl(), scopeEnd);
    if (const auto *lambda = dyn_cast<LambdaExpr>(statement))
        for (const ParmVarDecl *parameter : lambda->getCallOperator()->parameters())
            declare(parameter, scopeEnd);
    for (const Stmt *child : statement->children())
        visit(child, scopeEnd);
}

const NamedDecl *LocalScopes::find(StringRef name, Index token) const {
    const auto found = byName_.find(name);
    if (found != byName_.end())
        for (const Visible &each : llvm::reverse(found->second))
            if (each.tokens.contains(token))
                return each.declaration;
    return nullptr;
}

bool LocalScopes::isCaptured(const NamedDecl *declaration, Index token) const {
    return llvm::any_of(closures_, [&](Range closure) {
        return closure.contains(token) && !closure.contains(map_.token(declaration->getLocation()));
    });
}

} // namespace yieldc
