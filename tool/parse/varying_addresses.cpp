#include "parse/varying_addresses.h"

#include <clang/AST/ASTContext.h>

namespace yieldc {

using namespace clang;

namespace {

using Conditions = std::vector<const IfCondition *>;

const VarDecl *addressedLocal(const Expr *pointer);

// The local that an object is, or is a part of; or null.
const VarDecl *localAround(const Expr *object) {
    object = object->IgnoreParens();
    if (const auto *element = dyn_cast<ArraySubscriptExpr>(object))
        return addressedLocal(element->getBase());
    if (const auto *member = dyn_cast<MemberExpr>(object))
        return member->isArrow() ? addressedLocal(member->getBase())
                                 : localAround(member->getBase());
    const auto *name = dyn_cast<DeclRefExpr>(object);
    const auto *variable = name != nullptr ? dyn_cast<VarDecl>(name->getDecl()) : nullptr;
    return variable != nullptr && variable->hasLocalStorage() ? variable : nullptr;
}

// The local that a pointer is plainly into, or null.
const VarDecl *addressedLocal(const Expr *pointer) {
    pointer = pointer->IgnoreParenCasts();
    if (const auto *address = dyn_cast<UnaryOperator>(pointer);
        address != nullptr && address->getOpcode() == UO_AddrOf)
        return localAround(address->getSubExpr());
    if (const auto *offset = dyn_cast<BinaryOperator>(pointer);
        offset != nullptr && offset->isAdditiveOp())
        return addressedLocal(offset->getLHS());
    return pointer->getType()->isArrayType() ? localAround(pointer) : nullptr;
}

// The conditions that may give a declaration another text.
Conditions conditionsOn(const NamedDecl *declaration, MacroChoices &choices, SourceLocation place) {
    if (declaration->getLocation().isInvalid() ||
        declaration->getASTContext().getSourceManager().isInSystemHeader(
            declaration->getLocation()))
        return {};
    Directives &directives = choices.directives;
    Conditions all = directives.conditionsAround(declaration->getLocation());
    std::erase_if(all, [](const IfCondition *each) { return each->branchEnd == each->end; });
    const Words words = directives.wordsIn(declaration->getSourceRange());
    if (llvm::is_contained(words, "{")) // a struct's members are asked about one by one
        return choices.testableAt(all, place);
    llvm::append_range(all, directives.conditionsInside(declaration->getSourceRange()));
    for (const StringRef word : words)
        if (directives.usersFilesDefine(word))
            if (const MacroChoice choice =
                    choices.choiceOf(word, directives.macroAt(word, place), place);
                !choice.rivals.empty())
                llvm::append_range(all, choice.conditions);
    return choices.testableAt(all, place);
}

class AddressFinder {
public:
    AddressFinder(const SourceMap &map, HelperConditions &helpers, MacroChecks &checks,
                  IfUnsure policy)
        : map_(map), helpers_(helpers), choices_(helpers.choices), checks_(checks),
          policy_(policy) {}

    void visit(const Stmt *code) {
        if (code == nullptr)
            return;
        if (const auto *call = dyn_cast<CallExpr>(code))
            for (const Expr *argument : call->arguments())
                if (const VarDecl *local = addressedLocal(argument))
                    addHelper(local, argument, call->getDirectCallee());
        if (const auto *read = dyn_cast<ImplicitCastExpr>(code);
            read != nullptr && read->getCastKind() == CK_LValueToRValue &&
            read->getType()->isObjectPointerType())
            visitPointer(read->getSubExpr()->IgnoreParens());
        for (const Stmt *child : code->children())
            visit(child);
    }

    std::vector<UnseenUse> take() { return std::move(uses_); }

private:
    // If it were an array, reading it would give its address.
    void visitPointer(const Expr *object) {
        const VarDecl *local = localAround(object);
        if (local == nullptr || (isa<ParmVarDecl>(local) && isa<DeclRefExpr>(object)))
            return;
        addTypedefs(local, object, object->getType());
        if (!isa<DeclRefExpr>(object)) // another struct may have a member of the same name
            addTypedefs(local, object, local->getType());
        if (const auto *member = dyn_cast<MemberExpr>(object))
            addDeclaration(local, object, member->getMemberDecl());
    }

    void addTypedefs(const VarDecl *local, const Expr *use, QualType type) {
        for (const auto *alias = type->getAs<TypedefType>(); alias != nullptr;
             alias = alias->desugar()->getAs<TypedefType>())
            addDeclaration(local, use, alias->getDecl());
    }

    void addHelper(const VarDecl *local, const Expr *use, const FunctionDecl *helper) {
        const auto [entry, isNew] = declarations_.try_emplace(helper);
        if (isNew)
            entry->second =
                helpers_.testableAt(helper, checks_.place(), policy_ == IfUnsure::Keep ? 1 : none);
        add(local, use, entry->second, helper);
    }

    void addDeclaration(const VarDecl *local, const Expr *use, const NamedDecl *declaration) {
        const auto [entry, isNew] = declarations_.try_emplace(declaration);
        if (isNew)
            entry->second = conditionsOn(declaration, choices_, checks_.place());
        add(local, use, entry->second, declaration);
    }

    void add(const VarDecl *local, const Expr *use, const Conditions &conditions,
             const NamedDecl *chosen) {
        if (conditions.empty())
            return;
        if (policy_ == IfUnsure::Check)
            checks_.requireSameOutcomes(conditions, chosen->getName());
        else
            uses_.push_back({toModel(local->getLocation()), map_.token(use->getBeginLoc()),
                             UnseenUse::Effect::KeepsAddress});
    }

    const SourceMap &map_;
    HelperConditions &helpers_;
    MacroChoices &choices_;
    MacroChecks &checks_;
    IfUnsure policy_;
    std::map<const NamedDecl *, Conditions> declarations_;
    std::vector<UnseenUse> uses_;
};

} // namespace

std::vector<UnseenUse> addressesTakenUnderOtherFlags(const FunctionDecl *function,
                                                     const SourceMap &map,
                                                     HelperConditions &helpers, MacroChecks &checks,
                                                     IfUnsure policy) {
    if (function->getASTContext().getLangOpts().CPlusPlus)
        return {};
    AddressFinder finder(map, helpers, checks, policy);
    finder.visit(function->getBody());
    return finder.take();
}

} // namespace yieldc
