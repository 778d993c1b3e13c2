#include "cxx/read/uses.h"

#include "cxx/ast/spelling.h"
#include "cxx/ast/syntax.h"
#include "cxx/ast/traversal.h"
#include "cxx/ast/unwritten_calls.h"
#include "cxx/read/form_arguments.h"
#include "cxx/read/lazy_bodies.h"
#include "cxx/read/owned_closures.h"
#include "cxx/read/task_bodies.h"
#include "cxx/read/waits.h"
#include "parse/llvm_version.h"

#include <clang/AST/Attr.h>

namespace yieldc::cxx {

using namespace clang;

namespace {

bool isUnevaluated(const Expr *callee) {
    const auto *name = dyn_cast<DeclRefExpr>(callee);
    const auto *member = dyn_cast<MemberExpr>(callee);
    return (name != nullptr && name->isNonOdrUse() == NOUR_Unevaluated) ||
           (member != nullptr && member->isNonOdrUse() == NOUR_Unevaluated);
}

// Whether it is written as yc::impl::name<...>.
bool isRuntimeTemplate(const Type *type, StringRef name) {
    const auto *written = dyn_cast_or_null<TemplateSpecializationType>(withoutScope(type));
    const TemplateDecl *named =
        written != nullptr ? written->getTemplateName().getAsTemplateDecl() : nullptr;
    return named != nullptr && named->getName() == name && isInNamespace(named, "impl");
}

// The `f` of `&f`, or null.
const Expr *addressed(const Expr *expression) {
    const auto *address = dyn_cast<UnaryOperator>(expression->IgnoreImplicit());
    return address != nullptr && address->getOpcode() == UO_AddrOf ? address->getSubExpr()
                                                                   : nullptr;
}

// The part of `scope::name` before the name, and the name's place.
std::pair<NestedNameSpecifierLoc, SourceLocation> qualifiedNameOf(const Expr *callee) {
    if (const auto *name = dyn_cast<DeclRefExpr>(callee))
        return {name->getQualifierLoc(), name->getLocation()};
    if (const auto *name = dyn_cast<DependentScopeDeclRefExpr>(callee))
        return {name->getQualifierLoc(), name->getLocation()};
    if (const auto *name = dyn_cast<OverloadExpr>(callee))
        return {name->getQualifierLoc(), name->getNameLoc()};
    if (const auto *name = dyn_cast<CXXDependentScopeMemberExpr>(callee))
        return {name->getQualifierLoc(), name->getMemberLoc()};
    return {};
}

bool agree(QualType inner, QualType outer) {
    return inner.isNull() ||
           (!outer.isNull() &&
            (inner->isDependentType() || outer->isDependentType() ||
             inner->getCanonicalTypeUnqualified() == outer->getCanonicalTypeUnqualified()));
}

void checkDelegation(File &file, const Routine &routine, const CallExpr *call) {
    const std::string name = inQuotes(routine.name());
    if (file.catalog.isDelegation(call)) {
        if (!agree(elementOf(call->getType()), routine.yielded))
            file.error(call->getExprLoc(),
                       name + " can delegate only to a yc::generator of its own element type; use "
                              "yc_yield_from, or cast the call to void to drop its result");
        return;
    }
    const QualType range = call->getArg(0)->getType();
    // The marker's second template argument is what the range's iterator gives.
    const QualType element =
        isGeneratorType(range)
            ? elementOf(range)
            : call->getDirectCallee()->getTemplateSpecializationArgs()->get(1).getAsType();
    if (element->isVoidType()) {
        file.error(call->getArg(0)->getExprLoc(),
                   "yc_yield_from takes a range; use yc_yield for one value");
        return;
    }
    const OpaqueValueExpr given(call->getExprLoc(), element.getNonReferenceType(),
                                element->isLValueReferenceType() ? VK_LValue : VK_XValue);
    if (!agree(element, routine.yielded) && !mayConvert(file.sema, &given, routine.yielded))
        file.error(call->getArg(0)->getExprLoc(),
                   name + " yields " + inQuotes(spellAsWritten(file.ast, routine.yielded)) +
                       ", which can't be made from this range's " +
                       inQuotes(spellAsWritten(file.ast, element)));
}

// The copy of the lambda that such a parameter is would die with the call that makes the generator.
bool copiesItsClosure(const Routine &routine) {
    return routine.lambda != nullptr && routine.isLazy() &&
           routine.function->hasCXXExplicitFunctionObjectParameter() &&
           !routine.function->getParamDecl(0)->getType()->isReferenceType() &&
           holdsObjects(routine.lambda);
}

void checkSuspension(File &file, const Routine &routine, const CallExpr *call) {
    const Marker marker = file.catalog.isDelegation(call) ? Marker::YieldFrom : markerOf(call);
    const std::string name = inQuotes(routine.name());
    const bool isTask = routine.kind == Routine::Kind::Task;
    if (file.text.range(call).empty())
        file.error(call->getExprLoc(),
                   "this included text would have to be edited, and yieldc can't do that "
                   "here; move it into the coroutine's own file");
    if ((marker == Marker::YieldFrom || (marker == Marker::Yield && call->getNumArgs() > 0)) &&
        routine.yielded.isNull())
        file.error(call->getExprLoc(),
                   name + " yields no values; " +
                       (isTask ? "return a yc::generator" : "annotate it with YC_GENERATOR(type)"));
    else if (marker == Marker::Yield && call->getNumArgs() > 0 &&
             !mayConvert(file.sema, asWritten(call->getArg(0)), routine.yielded))
        file.error(call->getArg(0)->getExprLoc(),
                   name + " yields " + inQuotes(spellAsWritten(file.ast, routine.yielded)) +
                       ", which can't be made from this " +
                       inQuotes(spellAsWritten(file.ast, asWritten(call->getArg(0))->getType())));
    if (marker == Marker::Receive && routine.received.isNull())
        file.error(call->getExprLoc(),
                   name + " receives no values; " +
                       (isTask ? "no task does" : "annotate it with YC_RECEIVER(type)"));
    const auto givesOther = [](const FunctionDecl *each) {
        return each == nullptr || !isGeneratorType(each->getReturnType());
    };
    if (file.catalog.isDelegation(call) && call->isTypeDependent() &&
        llvm::any_of(file.catalog.instances().callees(call), givesOther))
        file.error(call->getExprLoc(), "this gives a generator in only some instantiations; use "
                                       "yc_yield_from under 'if constexpr'");
    if (marker == Marker::YieldFrom && !call->isTypeDependent() && !routine.yielded.isNull())
        checkDelegation(file, routine, call);
    if (marker != Marker::None)
        return;
    for (const Routine *callee : file.catalog.callees(call).coroutines)
        if (!agree(callee->yielded, routine.yielded) || !agree(callee->received, routine.received))
            file.error(call->getExprLoc(),
                       inQuotes(callee->name()) + " yields or receives another type than " + name +
                           "; give them the same annotations, or drive it with a frame of its own");
}

void checkCoroutine(File &file, const Routine &routine) {
    const FunctionDecl *function = routine.function;
    const char *what = isa<CXXConstructorDecl, CXXDestructorDecl, CXXConversionDecl>(function)
                           ? "a constructor, destructor or conversion"
                       : function->isMain() ? "main"
                       : function->isConstexpr() && routine.lambda == nullptr
                           ? "a constexpr function"
                       : isa<CoroutineBodyStmt>(function->getBody()) ? "a C++20 coroutine"
                       : function->hasAttr<ConstAttr>() || function->hasAttr<PureAttr>()
                           ? "a const or pure function"
                       : function->isVariadic() && routine.isLazy()
                           ? "a variadic function that returns a generator or a task"
                           : nullptr;
    if (what != nullptr)
        file.error(function->getLocation(),
                   std::string(what) + " can't be a coroutine; move its body to another function");
    if (copiesItsClosure(routine))
        file.error(function->getParamDecl(0)->getLocation(),
                   "a " + lazyNoun(function->getReturnType()) +
                       " can't own its captures through a 'this' parameter; drop that, "
                       "and call the lambda where it is written");
    if (routine.body.empty())
        file.error(function->getLocation(), "a coroutine must begin and end in one file");
    for (const Expr *suspension : routine.suspensions)
        checkSuspension(file, routine, cast<CallExpr>(suspension));
}

struct WrittenKey {
    Range secondName;
    Index member = none; // of the `forms` that it is the argument of
};

class UseFinder {
public:
    explicit UseFinder(File &file) : file_(file) {}

    std::vector<CoroutineUse> run() {
        Traversal traversal;
        traversal.onFunction = [&](const FunctionDecl *function, const LambdaExpr *, auto visit) {
            Routine *outer = std::exchange(current_, file_.catalog.routineOf(function));
            visit();
            current_ = outer;
        };
        traversal.onVariable = [&](const VarDecl *variable) {
            if (!variable->hasInit() || isa<ParmVarDecl>(variable))
                return;
            if (const auto *lambda = dyn_cast<LambdaExpr>(asWritten(variable->getInit()));
                lambda != nullptr && variable->getType()->getContainedAutoType() != nullptr) {
                harmless_.insert(lambda);
                lambdas_[variable] = lambda;
            }
        };
        traversal.onClass = [&](const CXXRecordDecl *record) {
            const Range range = file_.text.range(record->getBraceRange());
            if (!range.empty() && !outermostClass_.contains(range.begin))
                outermostClass_ = range;
        };
        traversal.onPointee = [&](TypeLoc pointee) {
            if (isRuntimeTemplate(pointee.getTypePtr(), "frame"))
                framePointee_ = file_.text.range(pointee.getSourceRange());
        };
        traversal.onTemplateType = [&](TemplateSpecializationTypeLoc type) { visitKey(type); };
        traversal.onStatement = [&](const Stmt *statement) {
            if (seen_.insert(statement).second)
                visit(statement);
        };
        for (const Decl *declaration : file_.catalog.declarations())
            traversal.run(declaration);

        // Only a template's instantiations show these.
        Traversal inInstances;
        inInstances.withInstantiations = true;
        inInstances.onFunction = traversal.onFunction;
        inInstances.onStatement = [&](const Stmt *statement) {
            for (const FunctionDecl *callee : unwrittenCallees(statement))
                visitUnwrittenCall(statement, callee);
        };
        for (const Decl *declaration : file_.catalog.declarations())
            inInstances.run(declaration);
        return std::move(uses_);
    }

private:
    void visit(const Stmt *statement) {
        if (const auto *call = dyn_cast<CallExpr>(statement))
            visitCall(call);
        const auto *expression = dyn_cast<Expr>(statement);
        if (expression == nullptr || harmless_.contains(expression))
            return;
        const auto *lambda = dyn_cast<LambdaExpr>(expression);
        if (const auto *name = dyn_cast<DeclRefExpr>(expression)) {
            if (const auto *function = dyn_cast<FunctionDecl>(name->getDecl()))
                visitName(name, function, function);
            else if (!isUnevaluated(name))
                lambda = lambdas_.lookup(name->getDecl());
        }
        if (const auto *overloads = dyn_cast<UnresolvedLookupExpr>(expression))
            for (const NamedDecl *each : overloads->decls())
                visitName(overloads, each->getUnderlyingDecl()->getAsFunction(), nullptr);
        if (Routine *routine = lambda != nullptr ? annotated(lambda->getCallOperator()) : nullptr)
            uses_.push_back({CoroutineUse::Kind::Address,
                             routine,
                             current_ == routine ? routine->outer : current_,
                             nullptr,
                             expression->getExprLoc(),
                             {}});
    }

    Routine *annotated(const FunctionDecl *function) const {
        Routine *routine = file_.catalog.coroutine(function);
        return routine != nullptr && routine->kind == Routine::Kind::Annotated ? routine : nullptr;
    }

    // There is no text to rewrite, so it stays an ordinary call, as that of a callback is.
    void visitUnwrittenCall(const Stmt *user, const FunctionDecl *callee) {
        Routine *routine = annotated(callee);
        if (routine == nullptr)
            return;
        if (!callee->isOverloadedOperator() && routine->request != EngineRequest::Stackful)
            file_.error(user->getBeginLoc(), "a structured binding can't call the coroutine " +
                                                 inQuotes(routine->name()) + "; call it by name");
        CoroutineUse use{CoroutineUse::Kind::Address, routine, current_, callee,
                         user->getBeginLoc(),         {}};
        use.isUnwrittenCall = true;
        uses_.push_back(use);
    }

    void visitCall(const CallExpr *call) {
        const Expr *callee = call->getCallee()->IgnoreParenImpCasts();
        harmless_.insert(callee);
        if (const auto [scope, name] = qualifiedNameOf(callee);
            scope && isRuntimeTemplate(typeOfScope(scope), "forms"))
            form_ = {file_.text.range(scope.getSourceRange()), file_.text.token(name)};
        if (const auto *invocation = dyn_cast<CXXOperatorCallExpr>(call);
            invocation != nullptr && invocation->getOperator() == OO_Call)
            harmless_.insert(asWritten(asWritten(call->getArg(0))->IgnoreParens()));
        if (isUnevaluatedBuiltin(call))
            for (const Expr *argument : call->arguments())
                forEachEvaluated(argument, [&](const Stmt *part) { neverRun_.insert(part); });
        if (file_.catalog.isSuspension(call) || isUnevaluated(callee) || neverRun_.contains(call))
            return;
        const bool isEvaluated =
            call->isTypeDependent()
                ? current_ != nullptr && llvm::is_contained(current_->suspensions, call)
                : true;
        const std::string advice =
            current_ == nullptr            ? "move this into one"
            : current_->function->isMain() ? "drive it with yc_init and yc_next"
            : current_->isCoroutine()
                ? "move this into the body"
                : "annotate " + inQuotes(current_->name()) +
                      " with YC_COROUTINE, YC_GENERATOR(type) or YC_RECEIVER(type)";
        const Marker marker = markerOf(call);
        if (marker != Marker::None && marker != Marker::Defer && isEvaluated)
            file_.error(call->getExprLoc(), "only a coroutine can suspend; " + advice);
        const Callees callees = file_.catalog.callees(call);
        const bool isGuess = call->getDirectCallee() == nullptr &&
                             file_.catalog.instances().callees(call).empty() &&
                             (callees.hasOthers || !isa<OverloadExpr>(callee));
        if (marker == Marker::None && isEvaluated && !isGuess &&
            callees.any(Routine::Kind::Annotated))
            file_.error(call->getExprLoc(),
                        inQuotes(callees.coroutines.front()->name()) +
                            " is a coroutine, so only a coroutine can call it; " + advice);
    }

    // A driver form holds `key_of<decltype(&name), &name>`.
    void visitKey(TemplateSpecializationTypeLoc key) {
        if (!isRuntimeTemplate(key.getTypePtr(), "key_of"))
            return;
        const auto pointer =
            key.getArgLoc(0).getTypeSourceInfo()->getTypeLoc().getAs<DecltypeTypeLoc>();
        const Expr *first = pointer ? addressed(pointer.getUnderlyingExpr()) : nullptr;
        const Expr *second = addressed(key.getArgLoc(1).getSourceExpression());
        if (first == nullptr || second == nullptr)
            return;
        file_.drivesDependentName = file_.drivesDependentName || first->isTypeDependent();
        const Index start = file_.text.range(first).begin;
        const Index member = form_.scope.contains(start) ? std::exchange(form_, {}).member : none;
        keys_.try_emplace(start, WrittenKey{file_.text.range(second), member});
        secondNames_.insert(file_.text.range(second).begin);
    }
    void visitName(const Expr *name, const FunctionDecl *function, const FunctionDecl *instance) {
        const EditedText &text = file_.text;
        const Range range = text.range(name);
        if (range.empty() || function == nullptr)
            return;
        const bool isFirst = keys_.contains(range.begin);
        const bool isSecond = secondNames_.contains(range.begin);
        Routine *routine = annotated(function);
        if (isFirst && routine == nullptr && instance != nullptr)
            file_.error(name->getExprLoc(),
                        inQuotes(function->getNameAsString()) +
                            (isGeneratorType(function->getReturnType())
                                 ? " returns a generator; call it, and iterate over the result"
                             : isTaskType(function->getReturnType())
                                 ? " returns a task; call it, and resume the result"
                                 : " is not a coroutine; annotate it with YC_COROUTINE, "
                                   "YC_GENERATOR(type) or YC_RECEIVER(type)"));
        if (routine == nullptr || isSecond || (!isFirst && isUnevaluated(name)))
            return;
        CoroutineUse use{CoroutineUse::Kind::Address, routine, current_, instance,
                         name->getExprLoc(),          range};
        if (isFirst) {
            use.secondName = keys_[range.begin].secondName;
            use.member = keys_[range.begin].member;
            use.kind =
                text.is(use.member, "create") ? CoroutineUse::Kind::New : CoroutineUse::Kind::Frame;
        }
        use.isPointee = framePointee_.contains(range.begin);
        use.isHeldApart = use.kind == CoroutineUse::Kind::Frame && use.member == none &&
                          !use.isPointee && isMemberAboveBody(range.begin, *routine);
        uses_.push_back(use);
    }

    // A compiler reads a body that is written in a class only at the end of the outermost class.
    [[nodiscard]] bool isMemberAboveBody(Index token, const Routine &routine) const {
        const Range around = outermostClass_;
        return routine.origin == Routine::Origin::ThisFile && around.contains(token) &&
               (current_ == nullptr || !around.contains(current_->body.begin)) &&
               routine.body.begin > around.begin;
    }

    File &file_;
    Routine *current_ = nullptr;
    Range outermostClass_;             // the latest
    std::map<Index, WrittenKey> keys_; // by the first token of the name
    std::set<Index> secondNames_;
    // The latest of each that the traversal has entered.
    struct {
        Range scope;         // `forms<key>::`
        Index member = none; // what follows it
    } form_;
    Range framePointee_; // a frame type behind a pointer
    std::vector<CoroutineUse> uses_;
    llvm::DenseSet<const Stmt *> seen_, neverRun_;
    llvm::DenseSet<const Expr *> harmless_; // they are called, or give a lambda its name
    llvm::DenseMap<const Decl *, const LambdaExpr *> lambdas_;
};

} // namespace

std::vector<CoroutineUse> findUses(File &file) {
    for (const Routine *routine : file.catalog.defined())
        if (routine->isCoroutine())
            checkCoroutine(file, *routine);
    checkEagerBodies(file);
    checkTasks(file);
    checkWaits(file);
    return UseFinder(file).run();
}

} // namespace yieldc::cxx
