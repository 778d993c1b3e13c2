#include "cxx/read/form_arguments.h"

#include "cxx/ast/implicit_operations.h"
#include "cxx/ast/operands.h"
#include "cxx/ast/spelling.h"
#include "cxx/ast/syntax.h"
#include "cxx/ast/traversal.h"

#include <clang/Sema/Initialization.h>

namespace yieldc::cxx {

using namespace clang;

namespace {

const ClassTemplateSpecializationDecl *ownTemplate(const DeclContext *context, StringRef name) {
    const auto *record = dyn_cast_or_null<ClassTemplateSpecializationDecl>(context);
    return record != nullptr && record->getName() == name && isInNamespace(record, "impl")
               ? record
               : nullptr;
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

// A call of a driver form, in either spelling.
struct DriverFormCall {
    const Expr *call = nullptr;
    std::string name;
    const FunctionDecl *coroutine = nullptr;
    llvm::ArrayRef<const Expr *> arguments; // without the frame
};

std::optional<DriverFormCall> withCoroutine(DriverFormCall form,
                                            const ClassTemplateSpecializationDecl *owner) {
    const auto *key =
        owner != nullptr ? owner->getTemplateArgs()[0].getAsType()->getAsCXXRecordDecl() : nullptr;
    const auto *function = ownTemplate(key, "function");
    if (function == nullptr)
        return std::nullopt;
    form.coroutine =
        cast<FunctionDecl>(function->getTemplateArgs()[1].getAsDecl())->getMostRecentDecl();
    return form;
}

std::optional<DriverFormCall> formOf(const Stmt *statement) {
    if (const auto *made = dyn_cast<CXXConstructExpr>(statement);
        made != nullptr && made->getNumArgs() > 0)
        return withCoroutine({made, "init", nullptr, {made->getArgs(), made->getNumArgs()}},
                             ownTemplate(made->getConstructor()->getParent(), "frame"));
    const auto *call = dyn_cast<CallExpr>(statement);
    const FunctionDecl *callee = call != nullptr ? call->getDirectCallee() : nullptr;
    if (callee == nullptr || callee->getIdentifier() == nullptr || !isInNamespace(callee, "impl"))
        return std::nullopt;
    DriverFormCall form{call, callee->getNameAsString(), nullptr, argumentsOf(call)};
    if (const auto *owner = ownTemplate(callee->getParent(), "forms")) {
        form.arguments =
            form.name == "create" ? form.arguments.drop_back() : form.arguments.drop_front();
        return withCoroutine(form, owner);
    }
    const Expr *object = objectOf(call).base;
    return object == nullptr ? std::nullopt
                             : withCoroutine(form, ownTemplate(asWritten(object)
                                                                   ->getType()
                                                                   ->getPointeeOrArrayElementType()
                                                                   ->getAsCXXRecordDecl(),
                                                               "frame"));
}

// Whether it is a reference whose default is a temporary.
bool bindsItsDefault(const ParmVarDecl *parameter) {
    return parameter->getType()->isReferenceType() &&
           (parameter->hasUninstantiatedDefaultArg()
                ? !parameter->getUninstantiatedDefaultArg()->isLValue()
                : isa<MaterializeTemporaryExpr>(parameter->getDefaultArg()));
}

// The library accepts too few arguments, so that yieldc can add the default ones.
void checkStart(File &file, const DriverFormCall &form, std::vector<OmittedArguments> &omitted) {
    const SourceLocation location = form.call->getExprLoc();
    const bool hasObject = asInstanceMethod(form.coroutine) != nullptr;
    if (hasObject &&
        (form.arguments.empty() || !form.arguments.front()->getType()->isPointerType())) {
        file.error(location, "a member coroutine's first argument is the address of its object");
        return;
    }
    for (const Expr *argument : form.arguments)
        if (const Expr *source = asWritten(argument);
            argument->isPRValue() && source->isPRValue() && hasDestructor(source->getType()) &&
            !argument->getType()->isArithmeticType() && isPlain(file.sema, argument->getType()) &&
            !(argument->getType()->isRecordType() &&
              isInNamespace(argument->getType()->getAsCXXRecordDecl(), "impl")))
            file.diagnostics.warning(toModel(source->getBeginLoc()),
                                     "this temporary dies before the coroutine runs, whose "
                                     "argument may refer to it; give it a variable");
    std::vector<std::string> defaults;
    for (const ParmVarDecl *parameter :
         form.coroutine->parameters().drop_front(form.arguments.size() - (hasObject ? 1 : 0))) {
        const std::optional<std::string> value = spellDefault(parameter, nullptr);
        const bool isTemporary =
            value && (hasInnerTemporary(parameter) || bindsItsDefault(parameter));
        if (!value || isTemporary) {
            file.error(location,
                       "too few arguments for " + inQuotes(form.coroutine->getNameAsString()) +
                           (isTemporary
                                ? "; its default is a temporary, which would die before it runs"
                            : parameter->hasDefaultArg() ? "; pass the default ones explicitly here"
                                                         : ""));
            return;
        }
        defaults.push_back(*value);
    }
    const Index end = file.text.token(form.call->getEndLoc());
    if (defaults.empty() || end == none)
        return;
    if (form.name == "create")
        omitted.push_back(
            {.before = file.text.range(argumentsOf(cast<CallExpr>(form.call)).back()).begin,
             .precedeOthers = true,
             .values = defaults});
    else
        omitted.push_back(
            {.before = end, .followOthers = !file.text.is(end - 1, "("), .values = defaults});
}

void checkDestination(File &file, const DriverFormCall &form, QualType value, const char *what) {
    const Expr *pointer = asWritten(form.arguments.front());
    const QualType target = pointer->getType()->getPointeeType();
    const std::string name = inQuotes(form.coroutine->getNameAsString());
    if (target.isNull())
        return;
    if (value.isNull() || value->isVoidType()) {
        file.error(pointer->getExprLoc(), name + " gives no " + what);
        return;
    }
    // Any other class may have an assignment of its own.
    const OpaqueValueExpr given(pointer->getExprLoc(), value.getNonReferenceType(),
                                value->isLValueReferenceType() ? VK_LValue : VK_XValue);
    if (!value->isDependentType() &&
        (target->isScalarType() ||
         (target->isAggregateType() && !target->isArrayType() && target.isTrivialType(file.ast))) &&
        !mayConvert(file.sema, &given, target))
        file.error(pointer->getExprLoc(), "the " + std::string(what) + " of " + name +
                                              " has the type " +
                                              inQuotes(spellAsWritten(file.ast, value)) +
                                              ", which can't be assigned to a " +
                                              inQuotes(spellAsWritten(file.ast, target)));
}

void checkForm(File &file, const DriverFormCall &form, std::vector<OmittedArguments> &omitted) {
    const Routine *routine = file.catalog.coroutine(form.coroutine);
    if (routine == nullptr)
        return;
    if (form.name == "init" || form.name == "create")
        checkStart(file, form, omitted);
    else if (form.name == "next")
        checkDestination(file, form, routine->yielded, "value");
    else if (form.name == "result")
        checkDestination(file, form, form.coroutine->getReturnType(), "result");
    else if ((form.name == "send" || form.name == "close") && routine->received.isNull())
        file.error(form.call->getExprLoc(),
                   inQuotes(routine->name()) +
                       " receives no values; annotate it with YC_RECEIVER(type)");
}

} // namespace

bool mayConvert(Sema &sema, const Expr *value, QualType type) {
    if (isDependent(value) || type->isDependentType() || !hasType(value))
        return true;
    // Access is the compiler's to check.
    const Sema::SFINAETrap quiet(sema);
    auto *argument = const_cast<Expr *>(value);
    return !InitializationSequence(
                sema, InitializedEntity::InitializeTemporary(type),
                InitializationKind::CreateCopy(value->getExprLoc(), value->getExprLoc()), argument)
                .Failed();
}

std::vector<OmittedArguments> checkForms(File &file) {
    std::vector<OmittedArguments> omitted;
    Traversal traversal;
    traversal.withInstantiations = true;
    traversal.onStatement = [&](const Stmt *statement) {
        if (const auto *construction = dyn_cast<CXXConstructExpr>(statement))
            checkLasting(file, construction);
        if (const std::optional<DriverFormCall> form = formOf(statement))
            checkForm(file, *form, omitted);
    };
    for (const Decl *declaration : file.catalog.declarations())
        traversal.run(declaration);
    return omitted;
}

} // namespace yieldc::cxx
