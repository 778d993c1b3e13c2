#include "frontend/cxx/drivers.h"

#include "frontend/cxx/engines.h"
#include "frontend/cxx/keys.h"
#include "frontend/cxx/linkage.h"
#include "frontend/cxx/spelling.h"
#include "frontend/cxx/syntax.h"
#include "frontend/cxx/traversal.h"

namespace yieldc::cxx {

using namespace clang;

namespace {

const ClassTemplateSpecializationDecl *ownTemplate(const DeclContext *context, StringRef name) {
    const auto *record = dyn_cast_or_null<ClassTemplateSpecializationDecl>(context);
    return record != nullptr && record->getName() == name && isInNamespace(record, "impl")
               ? record
               : nullptr;
}

// The key that stands in for the address, or nothing if that serves.
std::optional<std::string> specialKey(File &file, const Use &use) {
    const Routine &routine = *use.routine;
    if (isImported(routine) && !isAllocatedImport(file, routine) &&
        routine.function->getAccess() != AS_private &&
        routine.function->getAccess() != AS_protected)
        return std::nullopt; // its generated header has noted the key
    if (isImported(routine)) {
        auto key = importedKey(file, routine, use.name.begin);
        if (!key)
            file.error(use.location,
                       inQuotes(routine.name()) +
                           " is not defined in this file, and no other can define it");
        return key;
    }
    if (routine.isNamed)
        return std::nullopt;
    if (use.function == nullptr && routine.function->isTemplated() &&
        ((!routine.yielded.isNull() && routine.yielded->isDependentType()) ||
         (!routine.received.isNull() && routine.received->isDependentType())))
        file.error(use.location,
                   "a stackful template can be driven only where its arguments are known");
    return "yc::impl::stackful<YC_KEY(" + file.text.joined(use.name) + "), " +
           valueTypes(file.ast, use.function != nullptr ? use.function : routine.function,
                      routine) +
           (routine.engine == Engine::SharedStack ? ", true>" : ", false>");
}

void rewriteForm(File &file, const Use &use) {
    if (const std::optional<std::string> key = specialKey(file, use)) {
        const std::string name = "(yc::impl::known_as<" + *key + ">::name)";
        const Index length = use.name.end - use.name.begin;
        file.substitute(use.name, name);
        file.substitute({use.name.end + 3, use.name.end + 3 + length}, name);
    }
    if (!file.text.is(use.member, "clone"))
        return;
    if (const std::optional<Obstacle> obstacle = whyNotClonable(file, *use.routine, use.function)) {
        file.error(use.location,
                   inQuotes(use.routine->name()) + " can't be cloned safely: it " + obstacle->what);
        file.diagnostics.note(obstacle->location, "here");
    }
    file.substitute({use.member, use.member + 1}, "clone_checked");
}

// Ordinary code gets a function that runs the lowered coroutine on the caller's stack.
void rewriteAddress(File &file, const Use &use) {
    const Routine &routine = *use.routine;
    if (!routine.stackless())
        return;
    std::optional<std::string> key =
        isImported(routine) ? importedKey(file, routine, use.name.begin) : std::nullopt;
    const std::string name = file.text.joined(use.name);
    if (!isImported(routine) && use.function != nullptr &&
        (isOverloaded(use.function) || use.function->getPrimaryTemplate() != nullptr)) {
        if (const auto pointer = pointerTypeOf(use.function))
            key = "yc::impl::function<" + *pointer + ", &" + name + ">";
    } else if (!isImported(routine) && !isOverloaded(routine.function)) {
        key = "YC_KEY(" + name + ")";
    }
    if (!key || asInstanceMethod(routine.function) != nullptr)
        file.error(use.location, "the address of " + inQuotes(routine.name()) +
                                     " can't be taken, since it is lowered; mark it YC_STACKFUL");
    else
        file.substitute(use.name, "yc::impl::blocking<" + *key + ">::function");
}

void checkLasting(File &file, const CXXConstructExpr *construction) {
    const auto *wrapper = ownTemplate(construction->getConstructor()->getParent(), "lasting");
    if (wrapper == nullptr || construction->getConstructor()->isCopyOrMoveConstructor())
        return;
    const QualType parameter = wrapper->getTemplateArgs()[0].getAsType();
    const QualType referent = parameter.getNonReferenceType();
    const Expr *argument = construction->getArg(0);
    const bool isRelated =
        file.sema.CompareReferenceRelationship(argument->getExprLoc(), referent,
                                               argument->getType()) != Sema::Ref_Incompatible;
    const CXXRecordDecl *source = argument->getType()->getAsCXXRecordDecl();
    const bool convertsToReference =
        source != nullptr &&
        llvm::any_of(source->getVisibleConversionFunctions(), [](const NamedDecl *each) {
            return each->getUnderlyingDecl()
                ->getAsFunction()
                ->getReturnType()
                ->isLValueReferenceType();
        });
    const bool isTemporary = isa<MaterializeTemporaryExpr>(argument->IgnoreParenImpCasts()) ||
                             isa<MaterializeTemporaryExpr>(argument) ||
                             (parameter->isLValueReferenceType() && !argument->isLValue());
    if (isRelated ? isTemporary : !convertsToReference)
        file.error(
            argument->getBeginLoc(),
            "a temporary can't be bound to a coroutine's reference parameter, since it would "
            "die before the coroutine runs; give it a variable");
}

// The library accepts too few arguments, so that the default ones can be added here.
void addDefaults(File &file, const CallExpr *call) {
    const FunctionDecl *form = call->getDirectCallee();
    const auto *owner = form == nullptr || form->getPrimaryTemplate() == nullptr ? nullptr
                        : ownTemplate(form->getParent(), "forms") != nullptr
                            ? ownTemplate(form->getParent(), "forms")
                            : ownTemplate(form->getParent(), "frame");
    if (owner == nullptr || form->getIdentifier() == nullptr ||
        (form->getName() != "init" && form->getName() != "create"))
        return;
    const auto *key =
        ownTemplate(owner->getTemplateArgs()[0].getAsType()->getAsCXXRecordDecl(), "function");
    const auto *function = cast<FunctionDecl>(key->getTemplateArgs()[1].getAsDecl());
    function = function->getMostRecentDecl();
    const bool isNew = form->getName() == "create";
    const int given = static_cast<int>(call->getNumArgs()) - (owner->getName() == "forms" ? 1 : 0) -
                      (asInstanceMethod(function) != nullptr ? 1 : 0);
    std::string defaults;
    for (const ParmVarDecl *parameter : function->parameters().drop_front(std::max(given, 0))) {
        const std::optional<std::string> value = spellDefault(parameter);
        if (!value || given < 0) {
            file.error(call->getExprLoc(), "too few arguments for " +
                                               inQuotes(function->getNameAsString()) +
                                               (parameter->hasDefaultArg() && given >= 0
                                                    ? "; pass the default ones explicitly here"
                                                    : ""));
            return;
        }
        defaults += (defaults.empty() ? "" : ", ") + *value;
    }
    if (given < 0)
        file.error(call->getExprLoc(),
                   "a member coroutine's first argument is the address of its object");
    const Index end = file.text.token(call->getRParenLoc());
    if (isNew)
        file.substitute({end - 1, end}, defaults + ", 0");
    else
        file.substitute({end, end + 1}, (call->getNumArgs() == 0 ? "" : ", ") + defaults + ")");
}

} // namespace

void rewriteUses(File &file, const std::vector<Use> &uses) {
    for (const Use &use : uses)
        if (!use.name.empty())
            use.kind == Use::Kind::Address ? rewriteAddress(file, use) : rewriteForm(file, use);
    Traversal traversal;
    traversal.withInstantiations = true;
    traversal.onStatement = [&](const Stmt *statement) {
        if (const auto *construction = dyn_cast<CXXConstructExpr>(statement))
            checkLasting(file, construction);
        if (const auto *call = dyn_cast<CallExpr>(statement))
            addDefaults(file, call);
    };
    for (const Decl *declaration : file.catalog.declarations())
        traversal.run(declaration);
}

} // namespace yieldc::cxx
