#include "parse/varying_addresses.h"

#include "parse/annotations.h"
#include "parse/ast_index.h"
#include "parse/macro_text.h"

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

// Gathers the conditions that choose a helper's code, or that of the helpers that it calls.
class HelperConditions {
public:
    HelperConditions(MacroChoices &choices, SourceLocation place)
        : choices_(choices), place_(place) {}

    const std::vector<const IfCondition *> &of(const FunctionDecl *called) {
        const FunctionDecl *helper = called != nullptr ? called->getDefinition() : nullptr;
        const auto [entry, isNew] = known_.try_emplace(helper);
        if (!isNew || helper == nullptr || !helper->hasBody() ||
            helper->getASTContext().getSourceManager().isInSystemHeader(helper->getLocation()))
            return entry->second;
        Directives &directives = choices_.directives;
        std::vector<const IfCondition *> all = directives.conditionsAround(helper->getLocation());
        // A coroutine's own branches are guarded.
        if (!isCoroutine(helper))
            llvm::append_range(all, directives.conditionsInside(helper->getSourceRange()));
        for (const StringRef word : directives.wordsIn(helper->getSourceRange()))
            if (directives.usersFilesDefine(word))
                addMacro(word, helper->getEndLoc(), all);
        all = choices_.testableAt(all, place_);
        for (const CallExpr *call : indexAst(helper).calls)
            if (llvm::any_of(call->arguments(),
                             [](const Expr *each) { return each->getType()->isPointerType(); }))
                llvm::append_range(all, of(call->getDirectCallee()));
        std::set<const IfCondition *> met;
        std::erase_if(all, [&](const IfCondition *each) { return !met.insert(each).second; });
        return entry->second = std::move(all);
    }

private:
    // Only one that drops its arguments can hide where a pointer goes.
    void addMacro(StringRef name, SourceLocation use, std::vector<const IfCondition *> &all) {
        const MacroInfo *macro = choices_.directives.macroAt(name, use);
        if (macro == nullptr || macro->isObjectLike())
            return;
        const MacroChoice choice = choices_.choiceOf(name, macro, place_);
        MacroTextReader texts(choices_.directives, use);
        const auto mayKeep = [&](const MacroChoice::Rival &rival) {
            const MacroText &text = texts.of(*rival.variant);
            return text.mayKeepPointers || text.assigns;
        };
        if (!texts.of(*choice.taken).mayKeepPointers && llvm::any_of(choice.rivals, mayKeep))
            llvm::append_range(all, choice.conditions);
    }

    MacroChoices &choices_;
    SourceLocation place_;
    std::map<const FunctionDecl *, std::vector<const IfCondition *>> known_;
};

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
    AddressFinder(const SourceMap &map, MacroChoices &choices, MacroChecks &checks, IfUnsure policy)
        : map_(map), choices_(choices), checks_(checks), policy_(policy),
          helpers_(choices, checks.place()) {}

    void visit(const Stmt *code) {
        if (code == nullptr)
            return;
        if (const auto *call = dyn_cast<CallExpr>(code))
            for (const Expr *argument : call->arguments())
                if (const VarDecl *local = addressedLocal(argument))
                    add(local, argument, helpers_.of(call->getDirectCallee()),
                        call->getDirectCallee());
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
    MacroChoices &choices_;
    MacroChecks &checks_;
    IfUnsure policy_;
    HelperConditions helpers_;
    std::map<const NamedDecl *, Conditions> declarations_;
    std::vector<UnseenUse> uses_;
};

} // namespace

std::vector<UnseenUse> addressesTakenUnderOtherFlags(const FunctionDecl *function,
                                                     const SourceMap &map, MacroChoices &choices,
                                                     MacroChecks &checks, IfUnsure policy) {
    if (function->getASTContext().getLangOpts().CPlusPlus)
        return {};
    AddressFinder finder(map, choices, checks, policy);
    finder.visit(function->getBody());
    return finder.take();
}

} // namespace yieldc
