#include "c/read/uses.h"

#include "c/read/call_routes.h"
#include "c/read/form_checks.h"
#include "c/read/function_keys.h"

namespace yieldc {
namespace {

using namespace clang;

const DeclRefExpr *calleeName(const CallExpr *call) {
    const Expr *callee = call->getCallee()->IgnoreParenImpCasts();
    while (const auto *unary = dyn_cast<UnaryOperator>(callee))
        callee = unary->getSubExpr()->IgnoreParenImpCasts();
    return dyn_cast<DeclRefExpr>(callee);
}

bool passesNoValue(const CallExpr *call) {
    return (markerName(call) == "yc_yield" && call->getNumArgs() == 0) ||
           (markerName(call) == "yc_wait_until" && call->getNumArgs() == 1);
}

class DeclarationUseFinder {
public:
    DeclarationUseFinder(Context &context, const Decl *declaration)
        : context_(context), function_(dyn_cast<FunctionDecl>(declaration)) {
        if (isCoroutine(function_))
            user_ = context.coroutineIndex(function_);
        const Index first = context.map.token(declaration->getBeginLoc());
        start_ = first == none ? none : context.map.declarationStart(first);
    }

    void call(const CallExpr *call) {
        const StringRef form = markerName(call);
        const DeclRefExpr *callee = calleeName(call);
        const bool evaluated = callee != nullptr && callee->isNonOdrUse() != NOUR_Unevaluated;
        if (form == "yc_can_suspend") {
            context_.program.mayAskForDriver = true;
            if (call->getNumArgs() > 0)
                context_.error(call->getBeginLoc(),
                               "wrong number of arguments; write yc_can_suspend()");
        } else if (user_ == none && context_.routes.infers() && passesNoValue(call)) {
            context_.program.hasOrdinaryForms = true;
        } else if (form == "yc_checkpoint" && context_.routes.infers()) {
            return; // the function may have a twin
        } else if (isSuspensionMarker(form) || form == "yc_defer_marker" ||
                   form == "yc_checkpoint") {
            if (user_ == none && evaluated)
                notInCoroutine(call, form == "yc_defer_marker" ? "yc_defer" : form.str(),
                               form == "yc_receive"                           ? "YC_RECEIVER(type)"
                               : form == "yc_yield" && call->getNumArgs() > 0 ? "YC_GENERATOR(type)"
                                                                              : "YC_COROUTINE");
        } else if (!form.empty()) {
            if (call->getNumArgs() > 0)
                explained_.insert(call->getArg(0)->IgnoreParenImpCasts());
            if (const std::optional<Form> checked = checkDriverForm(context_, call))
                add(*checked, drivenFunction(call), call->getArg(0)->getBeginLoc());
        } else if (evaluated && call->getDirectCallee() != nullptr) {
            explained_.insert(callee);
            if (user_ != none || !isCoroutine(call->getDirectCallee()))
                return;
            if (context_.routes.infers())
                addPlainUse(callee);
            else
                notInCoroutine(
                    call,
                    "a call to the coroutine " + inQuotes(callee->getDecl()->getNameAsString()),
                    "YC_COROUTINE or use --infer, or drive the callee with yc_init and yc_resume");
        }
    }

    void name(const DeclRefExpr *name, bool isUnchosen) {
        const auto *named = dyn_cast<FunctionDecl>(name->getDecl());
        if (named == nullptr || explained_.contains(name))
            return;
        const bool isEvaluated = name->isNonOdrUse() != NOUR_Unevaluated && !isUnchosen;
        if (isEvaluated)
            noteCallback(named, name->getLocation());
        if (!isCoroutine(named))
            return;
        const Index index = context_.coroutineIndex(named);
        if (isEvaluated)
            addPlainUse(name);
        else
            context_.program.coroutines[index].needsStub = true;
    }

    void declaration(const NamedDecl *declared) const {
        if (!isa<FunctionDecl>(declared) && hasAnnotation(declared))
            context_.error(declared->getLocation(),
                           "only a function can be a coroutine; remove the annotation");
        const auto *variable = dyn_cast<VarDecl>(declared);
        if (!isa<FieldDecl>(declared) && (variable == nullptr || variable->hasExternalStorage()))
            return;
        const QualType type = cast<ValueDecl>(declared)->getType();
        const FunctionDecl *owner = frameOwner(context_.ast.getBaseElementType(type));
        if (!isCoroutine(owner))
            return;
        const FunctionDecl *definition = owner->getDefinition();
        const std::string frame = "the frame of " + inQuotes(owner->getNameAsString());
        if (definition == nullptr)
            context_.error(
                declared->getLocation(),
                frame +
                    " is not known from a prototype; include "
                    "its generated header (which says so if it left the frame out), or use yc_new");
        else if (context_.ast.getSourceManager().isBeforeInTranslationUnit(declared->getLocation(),
                                                                           definition->getEndLoc()))
            context_.error(declared->getLocation(),
                           frame + " is complete only after its definition; move this below it, "
                                   "or use a pointer or yc_new");
    }

private:
    // By its address, or in a call that ordinary code makes.
    void addPlainUse(const DeclRefExpr *name) {
        const auto *named = cast<FunctionDecl>(name->getDecl());
        const Index index = context_.coroutineIndex(named);
        const Coroutine &coroutine = context_.program.coroutines[index];
        const bool needsNoEdit =
            coroutine.reached.isElsewhere ||
            (!context_.program.isHeader && definitionInSight(named) != nullptr &&
             (coroutine.isStatic || (coroutine.exported && context_.routes.infers())));
        if (needsNoEdit || context_.map.token(name->getLocation()) != none)
            add(Form::Address, named, name->getLocation());
        else if (!coroutine.provided)
            context_.error(name->getLocation(),
                           "an included file takes the address of the coroutine " +
                               inQuotes(coroutine.name) + "; do that in the file that is lowered");
    }

    void noteCallback(const FunctionDecl *named, SourceLocation location) {
        const CallbackAnswer *answer = context_.routes.asCallback(named);
        if (answer == nullptr)
            return;
        context_.program.callbacks.push_back(
            {.coroutine = isCoroutine(named) ? context_.coroutineIndex(named) : none,
             .user =
                 context_.routes.isOriginal(function_) ? context_.coroutineIndex(function_) : user_,
             .location = toModel(location),
             .function = named->getNameAsString(),
             .needsStack = answer->needsStack,
             .drawsWarning = answer->drawsWarning,
             .isBoundToAbort = answer->isBoundToAbort});
    }

    void notInCoroutine(const CallExpr *call, const std::string &what,
                        const std::string &mend) const {
        const std::string name = function_ != nullptr ? inQuotes(function_->getNameAsString())
                                                      : "the function around it";
        context_.error(
            call->getBeginLoc(),
            what + " must stand in a coroutine; " +
                (function_ != nullptr && function_->isMain()
                     ? "main can't be one, so let it drive one with yc_init and yc_resume"
                     : "annotate " + name + " with " + mend));
    }

    void add(Form form, const FunctionDecl *coroutine, SourceLocation location) {
        const Index index = context_.coroutineIndex(coroutine);
        context_.program.uses.push_back(
            {form, index, user_, toModel(location), context_.map.token(location), start_});
    }

    Context &context_;
    const FunctionDecl *function_;
    Index user_ = none;
    Index start_ = none;
    llvm::DenseSet<const Expr *> explained_; // names that are not addresses
};

} // namespace

void findUses(Context &context, const Decl *declaration, const AstIndex &seen) {
    DeclarationUseFinder finder(context, declaration);
    for (const CallExpr *call : seen.calls)
        finder.call(call);
    for (const DeclRefExpr *name : seen.names)
        finder.name(name, seen.unchosen.contains(name));
    for (const NamedDecl *declared : seen.declarations)
        finder.declaration(declared);
}

} // namespace yieldc
