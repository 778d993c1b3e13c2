#include "c/read/variables.h"

#include <clang/AST/Attr.h>
#include <clang/Basic/Builtins.h>

namespace yieldc {

using namespace clang;

Index VariableTable::openScope() {
    scopes_.push_back({body_.scopeCount++, {}, hidden_.size(), scopes_.back().variableLength});
    return scopes_.back().id;
}

void VariableTable::closeScope() {
    for (const StringRef name : scopes_.back().names)
        bindings_[name].pop_back();
    hidden_.resize(scopes_.back().hiddenBefore);
    scopes_.pop_back();
}

Index VariableTable::addType(Type type) {
    body_.types.push_back(std::move(type));
    return body_.types.size() - 1;
}

Index VariableTable::idOf(const Decl *declaration) const {
    const auto found = ids_.find(declaration);
    return found == ids_.end() ? none : found->second;
}

void VariableTable::bind(const NamedDecl *declaration, Index id) {
    std::vector<Index> &bindings = bindings_[declaration->getName()];
    if (!bindings.empty() && bindings.back() != none)
        hidden_.push_back(bindings.back());
    bindings.push_back(id);
    scopes_.back().names.push_back(declaration->getName());
}

Index VariableTable::add(Variable variable, const VarDecl *declaration) {
    const Index id = body_.variables.size();
    variable.name = declaration->getNameAsString();
    variable.location = toModel(declaration->getLocation());
    variable.scope = scopes_.back().id;
    variable.isConst = declaration->getType().isConstQualified();
    variable.shadowed =
        !variable.name.empty() && declaration->getIdentifier()->hadMacroDefinition();
    body_.variables.push_back(std::move(variable));
    ids_[declaration] = id;
    bind(declaration, id);
    return id;
}

void VariableTable::declareParameter(const ParmVarDecl *parameter) {
    const QualType declared = parameter->getType();
    const bool keepsQualifiers = declared.isVolatileQualified() || names_.isInTypeQuery(parameter);
    Variable variable;
    variable.origin = Variable::Origin::Parameter;
    variable.type = addType(keepsQualifiers ? names_.speller().object(declared)
                                            : names_.speller().value(declared));
    add(variable, parameter);
    // Even a bound that decays is evaluated on entry.
    const auto bounds = variableBounds(parameter);
    const bool hasEffects = llvm::any_of(
        bounds, [&](const Expr *bound) { return bound->HasSideEffects(context_.ast); });
    body_.hasEffectsOnEntry = body_.hasEffectsOnEntry || hasEffects;
    if (declared.getCanonicalType()->isVariablyModifiedType() || hasEffects)
        body_.obstacles.push_back(
            {toModel(parameter->getLocation()),
             "has the variable-length array parameter " + inQuotes(parameter->getNameAsString())});
    for (const Expr *bound : bounds)
        account(context_.map.range(bound->getSourceRange()));
}

Index VariableTable::declare(const DeclaratorText &text) {
    if (!isAutomatic(text.declaration)) {
        bind(text.declaration, none);
        return none;
    }
    const auto *declaration = cast<VarDecl>(text.declaration);
    Variable variable;
    variable.type = addType(spellVariable(context_, names_, text));
    if (const auto *attribute = declaration->getAttr<CleanupAttr>()) {
        if (isCoroutine(attribute->getFunctionDecl()))
            context_.error(attribute->getLocation(),
                           "a cleanup function can't be a coroutine, since it also runs on "
                           "yc_destroy; call it before leaving the block");
        Cleanup cleanup;
        cleanup.token = context_.map.token(declaration->getLocation());
        cleanup.function = attribute->getFunctionDecl()->getNameAsString();
        cleanup.needs = names_.needsOf(attribute->getFunctionDecl());
        cleanup.variable = body_.variables.size();
        variable.cleanup = body_.cleanups.size();
        variable.needsField = true;
        body_.cleanups.push_back(cleanup);
    }
    return add(variable, declaration);
}

void VariableTable::completeDeclaration(const NamedDecl *declaration) {
    const auto *alias = dyn_cast<TypedefNameDecl>(declaration);
    const QualType type =
        alias != nullptr ? alias->getUnderlyingType() : cast<ValueDecl>(declaration)->getType();
    if (type->isVariablyModifiedType())
        scopes_.back().variableLength = declaration;
}

Index VariableTable::addHidden(Variable::Origin origin, Type type, SourceLocation location) {
    Variable variable;
    variable.origin = origin;
    variable.name = origin == Variable::Origin::Literal ? "literal" : "temporary";
    variable.location = toModel(location);
    variable.type = addType(std::move(type));
    variable.scope = scopes_.back().id;
    body_.variables.push_back(variable);
    return body_.variables.size() - 1;
}

void VariableTable::noteSuspension() {
    for (auto id = hidden_.rbegin(); id != hidden_.rend() && *id != none; ++id)
        body_.variables[std::exchange(*id, none)].shadowed = true;
    const NamedDecl *variableLength = scopes_.back().variableLength;
    if (variableLength != nullptr && reported_.insert(variableLength).second)
        body_.obstacles.push_back({toModel(variableLength->getLocation()),
                                   "suspends in the scope of " +
                                       inQuotes(variableLength->getNameAsString()) +
                                       ", which has a variable-length array type"});
}

void VariableTable::account(Range range) {
    for (const auto &[token, mention] : names_.mentionsIn(range))
        accounted_.insert(token);
}

// No struct can hold a variable-length array, so a cleanup gets a pointer to it.
Node VariableTable::aliasArray(const VarDecl *array) {
    const QualType pointer = context_.ast.getArrayDecayedType(array->getType());
    Node source;
    source.kind = Kind::Access;
    source.id = idOf(array);
    source.access = Access::Escape;
    source.pattern = array->getNameAsString();
    Node assignment;
    assignment.kind = Kind::Assign;
    assignment.id = addHidden(Variable::Origin::Temporary, names_.speller().value(pointer),
                              array->getLocation());
    assignment.children.push_back(source);
    body_.variables[assignment.id].name = source.pattern;
    body_.variables[assignment.id].needsField = true;
    return assignment;
}

std::vector<Node> VariableTable::captureForCleanup(Range statements) {
    account(statements);
    std::vector<Node> assignments;
    llvm::DenseMap<Index, Index> aliases;
    for (const auto &[token, mention] : names_.mentionsIn(statements)) {
        const Index id = idOf(mention.declaration);
        if (id == none)
            continue;
        const auto *variable = cast<VarDecl>(mention.declaration);
        if (!variable->getType()->isVariableArrayType() ||
            !seen_.decayedArrays.contains(mention.expression)) {
            body_.variables[id].needsField = true;
            continue;
        }
        if (!aliases.contains(id)) {
            assignments.push_back(aliasArray(variable));
            aliases[id] = assignments.back().id;
        }
        body_.variables[aliases[id]].mentions.push_back(token);
        exempt_.insert(token);
    }
    return assignments;
}

void VariableTable::escapeAtScopeExit(const Decl *declaration) {
    const Index id = idOf(declaration);
    const bool endsBody = scopes_.size() == 2; // the parameters' and the outermost block's
    if (id != none && !endsBody && body_.variables[id].scope != scopes_.back().id)
        body_.variables[id].pinned = true;
}

void VariableTable::finish() {
    // va_start wants the parameter itself, even if a cleanup has a copy.
    for (const CallExpr *call : seen_.calls)
        if (call->getBuiltinCallee() == Builtin::BI__builtin_va_start && call->getNumArgs() == 2)
            exempt_.insert(context_.map.token(call->getArg(1)->getBeginLoc()));
    llvm::DenseSet<Index> inBounds;
    for (const SourceRange bound : seen_.variableBounds)
        for (const auto &[token, mention] : names_.mentionsIn(context_.map.range(bound)))
            inBounds.insert(token);
    for (const auto &[token, mention] : names_.mentionsIn(body_.definition)) {
        const Index id = idOf(mention.declaration);
        // The signature is either dropped or kept as it is.
        if (id == none || exempt_.contains(token) || token < body_.root.range.begin)
            continue;
        Variable &variable = body_.variables[id];
        variable.mentions.push_back(token);
        variable.isInMacro =
            variable.isInMacro || context_.program.source.unitOf(token).kind != Unit::Kind::Token;
        const bool evaluated =
            mention.expression->isNonOdrUse() != NOUR_Unevaluated || inBounds.contains(token);
        variable.pinned = variable.pinned || (evaluated && !accounted_.contains(token));
    }
    llvm::StringSet<> constants; // which any type name may bring into scope
    for (const NamedDecl *declaration : seen_.declarations)
        if (isa<EnumConstantDecl>(declaration))
            constants.insert(declaration->getName());
    for (Variable &variable : body_.variables)
        variable.shadowed = variable.shadowed || constants.contains(variable.name);
}

} // namespace yieldc
