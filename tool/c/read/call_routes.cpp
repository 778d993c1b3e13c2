#include "c/read/call_routes.h"

#include "c/read/evaluated_code.h"
#include "c/read/function_keys.h"
#include "c/read/node_kinds.h"
#include "c/read/type_speller.h"
#include "model/call_facts.h"
#include "text/literal.h"

namespace yieldc {
namespace {

using namespace clang;

const FunctionProtoType *prototypeOfCall(const CallExpr *call) {
    return call->getCallee()->getType()->getPointeeType()->getAs<FunctionProtoType>();
}

bool namesLocalTag(QualType type) {
    while (type->isPointerType() || type->isArrayType())
        type = QualType(type->getPointeeOrArrayElementType(), 0);
    if (const auto *function = type->getAs<FunctionProtoType>())
        return namesLocalTag(function->getReturnType()) ||
               llvm::any_of(function->param_types(), namesLocalTag);
    const TagDecl *tag = type->getAsTagDecl();
    return tag != nullptr && tag->getParentFunctionOrMethod() != nullptr;
}

// With the callee first.
std::vector<QualType> operandTypesOf(const CallExpr *call, const ASTContext &ast) {
    std::vector<QualType> types = passedTypesOf(call, ast);
    types.insert(types.begin(), call->getCallee()->getType());
    return types;
}

// The ordinary call is then made on the caller's own stack.
void refuseRoute(Body &body, const CallExpr *call, const std::string &what) {
    body.obstacles.push_back({toModel(call->getBeginLoc()), what});
    body.exposedMemory = {toModel(call->getBeginLoc()), "may be suspended in ordinary code"};
}

Index addUndeclared(Context &context, Coroutine coroutine, const CallExpr *call,
                    llvm::ArrayRef<QualType> parameters) {
    const TypeSpeller speller(context);
    if (!call->getType()->isVoidType())
        coroutine.result = speller.value(call->getType());
    for (const QualType type : parameters)
        coroutine.parameters.push_back({"argument", speller.value(type), {}});
    context.program.coroutines.push_back(std::move(coroutine));
    context.annotations.emplace_back();
    return context.program.coroutines.size() - 1;
}

} // namespace

QualType asVoidPointer(QualType pointer, const ASTContext &ast) {
    return ast.getPointerType(
        QualType(ast.VoidTy)
            .withCVRQualifiers(
                ast.getBaseElementType(pointer->getPointeeType()).getCVRQualifiers()));
}

std::vector<QualType> passedTypesOf(const CallExpr *call, const ASTContext &ast) {
    const FunctionProtoType *prototype = prototypeOfCall(call);
    std::vector<QualType> types;
    for (const Expr *argument : call->arguments()) {
        const bool isDeclared = prototype != nullptr && types.size() < prototype->getNumParams();
        QualType type = isDeclared ? prototype->getParamType(types.size()) : argument->getType();
        if (isa<CompoundLiteralExpr>(argument) && originOf(argument) == NodeOrigin::Implied)
            type = impliedOperand(argument)->getType(); // for a transparent union
        if (type.getCanonicalType()->isVariablyModifiedType())
            type = asVoidPointer(type, ast);
        types.push_back(type);
    }
    return types;
}

CallRoutes::CallRoutes(const FileAnswers &answers, const ASTContext &ast, bool infers)
    : answers_(answers), infers_(infers) {
    for (const Resumable &resumable : answers.resumables)
        resumables_[resumable.key] = &resumable;
    for (const PointerCallAnswers &calls : answers.pointerCalls)
        pointerCalls_[calls.caller] = &calls;
    for (const CallbackAnswer &callback : answers.callbacks)
        callbacks_[callback.key] = &callback;
    for (const TwinPath &path : answers.paths)
        paths_[path.key] = &path;
    if (answers.resumables.empty() && answers.problems.empty() && answers.callbacks.empty())
        return;
    for (const Decl *declaration : ast.getTranslationUnitDecl()->decls())
        if (const auto *function = dyn_cast<FunctionDecl>(declaration);
            function != nullptr &&
            (function->getDefinition() == nullptr || function->getDefinition() == function))
            functions_[keyOf(function)] = function;
}

bool CallRoutes::isOriginal(const FunctionDecl *function) const {
    if (!infers_ || function == nullptr || !function->doesThisDeclarationHaveABody() ||
        isCoroutine(function) || definitionInSight(function) != function)
        return false;
    const Resumable *resumable = resumables_.lookup(keyOf(function));
    return resumable != nullptr && resumable->whyNoTwin.empty() && !function->isVariadic();
}

const CallbackAnswer *CallRoutes::asCallback(const FunctionDecl *function) const {
    return callbacks_.empty() ? nullptr : callbacks_.lookup(keyOf(function));
}

void CallRoutes::describe(const Resumable &resumable, Coroutine &coroutine) const {
    Reached &reached = coroutine.reached;
    reached.symbol = resumable.symbol;
    reached.isElsewhere = resumable.isElsewhere;
    reached.fromElsewhere = !resumable.symbol.empty() && !resumable.isElsewhere;
    reached.asTarget = resumable.isTarget;
    if (const TwinPath *path = paths_.lookup(resumable.key)) {
        reached.path = path->path;
        reached.abandonedCleanup = path->cleanup;
    }
    const auto literal = [](const std::string &type) {
        return type.empty() ? "NULL" : stringLiteral(type);
    };
    if (resumable.isChecked)
        reached.checkedTypes = literal(resumable.yielded) + ", " + literal(resumable.received);
}

void CallRoutes::describe(const FunctionDecl *function, Coroutine &coroutine) const {
    if (const Resumable *resumable = resumables_.lookup(keyOf(function)))
        describe(*resumable, coroutine);
    if (isCoroutine(function))
        return;
    coroutine.role = Role::Twin;
    coroutine.exported = coroutine.reached.isElsewhere;
}

void CallRoutes::findRoutes(Context &context, const FunctionDecl *function, OperandRules &operands,
                            Body &body) {
    const PointerCallAnswers *pointerCalls = pointerCalls_.lookup(keyOf(function));
    const EvaluatedCode code = findEvaluatedCode(function);
    const Caller caller{context, body};
    const Index opening = context.map.token(function->getBody()->getBeginLoc());
    const auto add = [&](const CallExpr *call, std::optional<Route> route) {
        if (!route)
            return;
        if (context.map.token(call->getBeginLoc()) < opening) {
            refuseRoute(body, call, "may pause in the array bound of a parameter");
            return;
        }
        routes_[call] = std::move(*route);
        operands.addResumableCall(call);
    };
    for (const EvaluatedCall &each : code.directCalls) {
        if (markerName(each.call) == "yc_can_suspend")
            body.driverQueries.push_back(
                {context.map.range(each.call->getSourceRange()), each.isInCleanup});
        else if (infers_ && !each.isInCleanup)
            add(each.call, directRoute(caller, each.call));
    }
    for (const CleanupAttr *cleanup : code.cleanups)
        if (const Resumable *callee = resumables_.lookup(keyOf(cleanup->getFunctionDecl()));
            callee != nullptr && !isCoroutine(function))
            body.obstacles.push_back({toModel(cleanup->getLocation()),
                                      "may pause in the cleanup " + inQuotes(callee->name)});
    for (std::size_t i = 0; pointerCalls != nullptr && i < code.pointerCalls.size(); ++i)
        add(code.pointerCalls[i].call,
            pointerRoute(caller, code.pointerCalls[i].call, pointerCalls->calls.at(i)));
}

const CallRoutes::Route *CallRoutes::routeOf(const Stmt *code) const {
    const auto found = routes_.find(code);
    return found == routes_.end() ? nullptr : &found->second;
}

std::optional<CallRoutes::Route> CallRoutes::directRoute(const Caller &caller,
                                                         const CallExpr *call) {
    const FunctionDecl *function = call->getDirectCallee();
    const Resumable *callee = resumables_.lookup(keyOf(function));
    if (callee == nullptr || isCoroutine(function))
        return std::nullopt;
    // A call on a stack of its own goes by address, and the program may have no such symbol.
    if (!callee->whyNoTwin.empty() && function->getMostRecentDecl()->hasAttr<GNUInlineAttr>()) {
        refuseRoute(caller.body, call,
                    "calls " + inQuotes(callee->name) + ", which " + callee->whyNoTwin);
        return std::nullopt;
    }
    if (function->isVariadic() || !callee->whyNoTwin.empty())
        return routeOnStack(caller, call, *callee);
    const Index index = indexOf(caller.context, *callee, call);
    if (caller.context.program.coroutines[index].parameters.size() == call->getNumArgs())
        return Route{index, {}};
    refuseRoute(caller.body, call,
                "calls " + inQuotes(callee->name) + " with the wrong number of arguments");
    return std::nullopt;
}

std::optional<CallRoutes::Route> CallRoutes::pointerRoute(const Caller &caller,
                                                          const CallExpr *call,
                                                          const PointerTargets &targets) {
    if (!targets.obstacle.empty())
        refuseRoute(caller.body, call, targets.obstacle);
    if (targets.keys.empty() || !targets.obstacle.empty())
        return std::nullopt;
    if (const FunctionProtoType *prototype = prototypeOfCall(call);
        prototype && prototype->isVariadic())
        return routeOnStack(caller, call, *resumables_.lookup(targets.keys.front()));
    for (const QualType type : operandTypesOf(call, caller.context.ast)) {
        const std::string why = TypeSpeller(caller.context).value(type).needs.obstacle;
        if (!why.empty() || caller.context.frameSizes.affectLengthIn(call->getCallee())) {
            refuseRoute(caller.body, call,
                        "may call " + inQuotes(resumables_.lookup(targets.keys.front())->name) +
                            " through a pointer that " +
                            (why.empty() ? caller.context.frameSizes.unknownLength() : why));
            return std::nullopt;
        }
    }
    Route route;
    for (const std::string &key : targets.keys)
        if (const Resumable &target = *resumables_.lookup(key);
            target.isElsewhere || functions_.contains(key)) // or else only a block declares it
            route.targets.push_back(indexOf(caller.context, target, call));
    return route;
}

// No frame can hold a `...`, but one can hold the arguments of a single call.
std::optional<CallRoutes::Route>
CallRoutes::routeOnStack(const Caller &caller, const CallExpr *call, const Resumable &callee) {
    Context &context = caller.context;
    const std::vector<QualType> types = operandTypesOf(call, context.ast);
    std::string signature = callee.key;
    const std::string why = callee.whyNoTwin.empty() ? "is variadic" : callee.whyNoTwin;
    for (const QualType type : types) {
        if (namesLocalTag(type) || !TypeSpeller(context).value(type).needs.obstacle.empty()) {
            refuseRoute(caller.body, call, "calls " + inQuotes(callee.name) + ", which " + why);
            return std::nullopt;
        }
        signature += "," + type.getAsString();
    }
    if (const auto found = undeclared_.find(signature); found != undeclared_.end())
        return Route{found->second, {}};
    const FunctionDecl *function = functions_.lookup(callee.key);
    Coroutine coroutine;
    describe(callee, coroutine);
    coroutine.reached = {.symbol =
                             context.fileNames.fresh("yc_" + callee.name).substr(3) + "_on_stack",
                         .checkedTypes = "",
                         .path = coroutine.reached.path,
                         .abandonedCleanup = coroutine.reached.abandonedCleanup};
    coroutine.role = Role::VariadicCall;
    coroutine.name = callee.name;
    coroutine.location =
        toModel(function != nullptr ? function->getLocation() : call->getBeginLoc());
    const Index index = addUndeclared(context, std::move(coroutine), call, types);
    Coroutine &added = context.program.coroutines[index];
    const Index first = caller.body.definition.begin;
    added.body = bodyOnStack(added, {first, first + 1}, {added.location, why});
    return Route{undeclared_[signature] = index, {}};
}

Index CallRoutes::indexOf(Context &context, const Resumable &callee, const CallExpr *call) {
    const FunctionDecl *function = call->getDirectCallee() != nullptr
                                       ? call->getDirectCallee()
                                       : functions_.lookup(callee.key);
    if (const auto found = undeclared_.find(callee.key); found != undeclared_.end())
        return found->second;
    if (function != nullptr && (!callee.isElsewhere || isCoroutine(function) ||
                                function->getMostRecentDecl()->hasPrototype()))
        return context.coroutineIndex(function);
    Coroutine coroutine;
    describe(callee, coroutine);
    coroutine.role = Role::Twin;
    coroutine.name = callee.name;
    coroutine.location = toModel(call->getBeginLoc());
    coroutine.exported = true;
    return undeclared_[callee.key] =
               addUndeclared(context, std::move(coroutine), call, passedTypesOf(call, context.ast));
}

void CallRoutes::finish(Context &context, EnginePolicy policy) const {
    for (const CallProblem &problem : answers_.problems) {
        const FunctionDecl *function = functions_.lookup(problem.key);
        const Location location = function != nullptr ? toModel(function->getLocation()) : 0;
        if (problem.isWarning || (problem.onlyAborts && policy != EnginePolicy::Stackless))
            context.diagnostics.warning(location, problem.message);
        else
            context.diagnostics.error(location, problem.message);
        for (const std::string &note : problem.notes)
            context.diagnostics.note(0, note);
    }
    const std::string unseen = answers_.callbacks.empty() ? answers_.callbackElsewhere
                                                          : nameInKey(answers_.callbacks[0].key);
    if (!unseen.empty() && context.program.callbacks.empty())
        context.program.callbacks.push_back(
            {.coroutine = none, .function = unseen, .needsStack = false, .drawsWarning = false});
}

} // namespace yieldc
