// The part of the Splitter that calls another coroutine. <yieldc/cxx/calls.hpp> shows what a call
// becomes. Before that, each argument that is an object gets a slot of the caller's:
//
//     send(Text("a"), 3);     YC_BUILD(yc_argument){Text("a")};
//                             yc_call::start(yc_ctx, no_result(), nullptr, yc_argument.take(), 3);
#include "cxx/ast/bit_fields.h"
#include "cxx/ast/implicit_operations.h"
#include "cxx/ast/spelling.h"
#include "cxx/ast/syntax.h"
#include "cxx/link/keys.h"
#include "cxx/link/linkage.h"
#include "cxx/rewrite/splitter.h"

namespace yieldc::cxx {

using namespace clang;

namespace {

bool isPack(const Expr *argument) {
    return isa<PackExpansionExpr>(argument);
}

// As in YC_KEY(::name), which needs no alias.
bool hasShortKey(const Routine &callee) {
    return !isa<CXXMethodDecl>(callee.function) && !isImported(callee) &&
           !isOverloaded(callee.function) && !isKnownByAlias(callee);
}

} // namespace

Code Splitter::selfOf(const CallExpr *call, const Callees &callees, bool isHeld) {
    const CallObject object = objectOf(call);
    const bool isInstance = asInstanceMethod(callees.coroutines.front()->function) != nullptr;
    if (object.base == nullptr)
        return isInstance ||
                       (object.isMember && asInstanceMethod(step_.routine.function) != nullptr)
                   ? "this"
                   : "nullptr";
    // A using-declaration may give access to a member of a private base, as only this cast does.
    const auto *member = dyn_cast<MemberExpr>(call->getCallee()->IgnoreParenImpCasts());
    const bool isLent =
        isInstance && member != nullptr && isa<UsingShadowDecl>(member->getFoundDecl().getDecl());
    const std::string cast =
        isLent ? "(" +
                     spell(file_.ast,
                           llvm::cast<CXXMethodDecl>(member->getMemberDecl())->getThisType())
                         .value_or("") +
                     ")"
               : "";
    if (isHeld && !keepsWhole_)
        return isLent ? cast + "(" + objectPointer(asWritten(object.base), object.isArrow) + ")"
                      : objectPointer(object.base, object.isArrow);
    const Code base = rest(object.base, Keep::Nothing);
    return cast + (object.isArrow ? "yc::impl::follow_arrows(" + base + ").pointer()"
                                  : "yc::impl::address_of(" + base + ")");
}

// A key may repeat the arguments, and each mention of a lambda has a type of its own.
std::vector<Code> Splitter::repeatableArguments(const CallExpr *call, bool holdsLambdas) {
    std::vector<Code> arguments;
    for (const Expr *argument : argumentsOf(call)) {
        if (!holdsLambdas || isRepeatable(argument) || held_.contains(argument)) {
            arguments.push_back(held_.contains(argument) ? held_[argument]
                                                         : file_.text.code(argument));
            continue;
        }
        if (keepsWhole_ || !hasType(argument))
            obstacle(argument, "passes a lambda to a template in this way");
        const Code held = holdValue(asWritten(argument));
        held_[argument] = held_[asWritten(argument)] = held;
        arguments.push_back(held);
    }
    return arguments;
}

bool Splitter::canBeKeyed(const CallExpr *call, const Callees &callees) {
    return keyOf(file_, {call, &step_.routine, callees, "this", {}}).has_value() &&
           spellDefaults(call, callees, step_.routine).has_value();
}

Code Splitter::keyFor(const CallExpr *call, const Callees &callees, const Code &self,
                      const std::vector<Code> &arguments) {
    const std::optional<Code> key = keyOf(file_, {call, &step_.routine, callees, self, arguments});
    if (!key)
        step_.unable(
            call->getExprLoc(),
            "yieldc can't tell which coroutine this calls in every instantiation; give the "
            "candidates names of their own, or mark them all YC_STACKFUL");
    return key.value_or("void");
}

Code Splitter::passArgument(const CallExpr *call, unsigned index, const Code &key, bool isAlone) {
    const Expr *argument = call->getArg(index);
    const Code parameter = "yc::impl::parameter<" + key + ", " + std::to_string(index) + ">";
    if (call->isTypeDependent())
        return holdConverted(parameter, {}, argument) + ".take()";
    if (isCopiedArgument(file_.ast, argument, call))
        return holdAs(argument->getType(), argument);
    const bool isObject = argument->isPRValue() && !isPlain(file_.sema, argument->getType());
    if (held_.contains(argument) &&
        !file_.ast.hasSameUnqualifiedType(asWritten(argument)->getType(), argument->getType()))
        return holdConverted(parameter, {}, asWritten(argument)) + ".take()";
    if (!isObject)
        return !isAlone && argument->HasSideEffects(file_.ast) ? hold(argument)
                                                               : rest(argument, Keep::Temporaries);
    if (held_.contains(argument) && asWritten(argument)->isPRValue())
        return held_[argument];
    const std::string name = fresh("yc_argument");
    into({name}, argument, Keep::Temporaries);
    declareTemporary(name, parameter, argument);
    return name + ".take()";
}

Code Splitter::call(const CallExpr *call, const std::string &result, bool isDelegation) {
    const Callees callees = file_.catalog.callees(call);
    const Routine &first = *callees.coroutines.front();
    const bool isShared = first.engine == Engine::SharedStack && first.isNamed && !step_.onStack &&
                          !call->isTypeDependent() && spellDefaults(call, callees, step_.routine);
    if (!isShared && llvm::none_of(callees.coroutines, std::mem_fn(&Routine::stackless)))
        return callAsWritten(call, result);
    if (!isShared &&
        !llvm::all_of(callees.coroutines, [](const Routine *each) { return hasKey(*each); }))
        step_.unable(call->getExprLoc(),
                     "this may call a lowered coroutine or a stackful one; mark "
                     "them all YC_STACKFUL");

    const Code self = selfOf(call, callees, /*isHeld=*/true);
    const Code written =
        keyFor(call, callees, self, repeatableArguments(call, usesResolver(call, callees)));
    Code key = isDelegation ? "yc::impl::body_of<" + written + ">" : written;
    if (isDelegation || !hasShortKey(first) || usesResolver(call, callees)) {
        const std::string alias = fresh("yc_" + first.function->getNameAsString() + "_key");
        declareAlias(alias, std::exchange(key, alias));
    }

    const llvm::ArrayRef<const Expr *> arguments = argumentsOf(call);
    std::vector<Code> passed{asInstanceMethod(first.function) != nullptr ? self : "nullptr"};
    const bool isBundled = llvm::any_of(arguments, isPack);
    if (isBundled) {
        std::vector<Code> types{key};
        std::vector<Code> values;
        for (const Expr *argument : arguments) {
            const auto *pack = dyn_cast<PackExpansionExpr>(argument);
            values.push_back(hold(argument));
            types.push_back(
                "decltype((" +
                repeated(pack != nullptr ? file_.text.code(pack->getPattern()) : values.back()) +
                (pack != nullptr ? "))..." : "))"));
        }
        const std::string name = fresh("yc_arguments");
        declareTemporary(name, "yc::impl::bundle<" + withCommas(types) + ">", call);
        initialize(constructIn(name, "(" + withCommas(values) + ")"));
        passed.emplace_back("*" + name);
    }
    const bool isAlone = llvm::count_if(arguments, [&](const Expr *each) {
                             return each->HasSideEffects(file_.ast);
                         }) <= 1;
    for (unsigned i = 0; i < arguments.size() && !isBundled; ++i)
        passed.push_back(passArgument(call, i, key, isAlone));
    if (!isBundled)
        llvm::append_range(passed, holdDefaults(call, callees, key));
    const bool allocates = llvm::any_of(callees.coroutines, [&](const Routine *each) {
        return step_.routine.allocatedCallees.contains(each);
    });
    runCall(call, key, result, isBundled ? "start_with" : "start", withCommas(passed), allocates);
    return "yc::impl::result_of<" + key + ">";
}

// The callee suspends a stack. A lowered caller has to give it one.
Code Splitter::callAsWritten(const CallExpr *call, const std::string &result) {
    const Code text = rebuildKeepingTemporaries(call);
    if (step_.onStack && result.empty()) {
        run(text + "; ");
        return "void";
    }
    const std::string maker = fresh("yc_make");
    declare("auto " + maker + " = " + step_.captures(text) + "() -> decltype(auto) { return " +
            text + "; }; ");
    if (step_.onStack) {
        run("yc::impl::build_by(" + result + ", " + maker + "); ");
    } else {
        runCall(call,
                "yc::impl::on_own_stack<decltype(" + maker + "), decltype(" + step_.context + ")>",
                result, "start", "nullptr, " + maker, /*allocates=*/false);
    }
    return "decltype(" + maker + "())";
}

void Splitter::runCall(const CallExpr *call, const Code &key, const std::string &result,
                       const std::string &starter, const Code &arguments, bool allocates) {
    const std::string &context = step_.context;
    const std::string slot = result.empty() ? "yc::impl::no_result()" : result;
    const Code operands = context + ", " + slot + ", " + arguments;
    const Code start = starter + "(" + operands + ")";
    const Code line(Code::Kind::Line, file_.text.range(call).begin);
    if (step_.onStack) {
        run(line + "yc::impl::awaited_call<" + key + ">::" + start + "; ");
        return;
    }
    const Routine &callee = *file_.catalog.callees(call).coroutines.front();
    const std::string action = "call " + callee.name();
    const std::string name = fresh("yc_call");
    if (step_.routine.tailCalls.contains(call)) {
        calls_.push_back({name, "restart", {}, key + ", "});
        run(line + "return " + name + "::" + start + "; ");
        return;
    }
    calls_.push_back({name,
                      allocates ? "allocated" : "embedded",
                      {allocates ? "" : name, "the frame of " + inQuotes(callee.name())},
                      key + ", "});
    const std::string status = step_.status();
    const std::string place = allocates ? "" : name + "::after, ";
    if (allocates) {
        run(line + status + " = " + name + "::" + start + "; ");
        run(step_.suspend(call, action, status));
    } else {
        const std::string step = name + "::step(" + place + context + ")";
        run(line + name + "::" + starter + "(" + place + operands + "); while ((" + status + " = " +
            step + ") != YC_DONE) { ");
        run(step_.suspend(call, action, status, step) + "} ");
    }
    if (allocates || !result.empty())
        run(name + "::finish(" + place + context + ", " + slot + "); ");
}

Code Splitter::blockingCall(const CallExpr *call, const Callees &callees) {
    if (!isDependent(call) && call->isPRValue() && !isMovable(file_.sema, call->getType()))
        obstacle(call, "passes on a lowered coroutine's result that can't be moved");
    const Code self = selfOf(call, callees, /*isHeld=*/false);
    const Code key =
        keyFor(call, callees, self, repeatableArguments(call, usesResolver(call, callees)));
    const bool isInstance = asInstanceMethod(callees.coroutines.front()->function) != nullptr;
    std::vector<Code> arguments;
    if (isInstance)
        arguments.push_back(self);
    for (const Expr *argument : argumentsOf(call))
        arguments.push_back(whole(argument));
    if (llvm::none_of(argumentsOf(call), isPack))
        llvm::append_range(arguments, defaultArguments(call, callees));
    const Code text = Code(Code::Kind::Line, file_.text.range(call).begin) + "yc::impl::blocking<" +
                      key + (isInstance ? ">::member(" : ">::function(") + withCommas(arguments) +
                      ")";
    return isInstance || objectOf(call).base == nullptr ? text
                                                        : "((void)" + self + ", " + text + ")";
}

std::optional<Code> Splitter::localGenerator(const CallExpr *call, Code &type) {
    const Callees callees = file_.catalog.callees(call);
    if (!isConsumedInPlace(file_, step_.routine, call) || !canBeKeyed(call, callees))
        return std::nullopt;
    const Code self = selfOf(call, callees, !keepsWhole_);
    const Code key =
        keyFor(call, callees, self, repeatableArguments(call, usesResolver(call, callees)));
    type = "yc::impl::generator_here<" + key + ">";
    std::vector<Code> arguments{asInstanceMethod(callees.coroutines.front()->function) != nullptr
                                    ? self
                                : objectOf(call).base != nullptr ? "((void)" + self + ", nullptr)"
                                                                 : "nullptr"};
    for (const Expr *argument : argumentsOf(call))
        arguments.push_back(demands_.mayBeTemporary(argument, call) && !held_.contains(argument) &&
                                    !keepsWhole_
                                ? holdPossibleTemporary(argument, call)
                            : demands_.of(call).suspends && argument->HasSideEffects(file_.ast)
                                ? hold(argument)
                                : rest(argument, Keep::Temporaries));
    if (llvm::none_of(argumentsOf(call), isPack))
        llvm::append_range(arguments, keepsWhole_ ? defaultArguments(call, callees)
                                                  : holdDefaults(call, callees, key));
    return "(" + withCommas(arguments) + ")";
}

} // namespace yieldc::cxx
