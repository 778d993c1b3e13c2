#include "cxx/split/forms.h"

#include "cxx/ast/syntax.h"
#include "cxx/link/keys.h"
#include "cxx/split/calls.h"
#include "cxx/split/waits.h"

namespace yieldc::cxx {

using namespace clang;

namespace {

std::string yieldedType(const Body &body) {
    return "typename decltype(" + body.context + ")::yielded";
}

// Clang has typed these for the marker, so only the elements as written can be trusted.
Code untypedBraces(Splitter &splitter, const Expr *braces) {
    const File &file = splitter.file;
    std::vector<TokenEdit> edits;
    for (const Stmt *child : braces->children()) {
        const Expr *element = asWritten(cast<Expr>(child));
        if (splitter.demands.of(element).suspends)
            splitter.obstacle(element, "suspends inside the braces of a yc_yield");
        const bool mayBeViewed = element->isPRValue() && hasDestructor(element->getType()) &&
                                 isMovable(file.sema, element->getType());
        edits.push_back(
            {file.text.range(element), isBraced(element) ? untypedBraces(splitter, element)
                                       : mayBeViewed     ? valueIn(splitter.holdValue(element))
                                                     : splitter.rest(element, Keep::Temporaries)});
    }
    return file.text.spliced(file.text.range(braces), std::move(edits));
}

void splitYield(Splitter &splitter, const CallExpr *call) {
    using Passing = action::Yield::Passing;
    const File &file = splitter.file;
    if (call->getNumArgs() == 0) {
        splitter.actions.add(action::Yield{call});
        return;
    }
    const Expr *value = argumentOf(call);
    const QualType type = splitter.body.routine.yielded;
    if (isBraced(value) && !isDependent(value))
        splitter.assume(value, {untypedBraces(splitter, asWritten(value))});
    if (type.isNull() || type->isDependentType() || !type->isScalarType()) {
        const std::string slot = splitter.holdConverted(yieldedType(splitter.body), type, value);
        splitter.actions.add(action::Yield{call, Passing::Address, "*" + slot});
        return;
    }
    const bool mayBeObject =
        hasType(value) && !isStable(file.ast, value) && !isa<CXXDependentScopeMemberExpr>(value) &&
        (isDependent(value)
             ? !type->isArithmeticType() || file.catalog.instances().temporary(value) != nullptr
             : isClassValue(value));
    splitter.actions.add(action::Yield{call, Passing::Copy,
                                       mayBeObject ? valueIn(splitter.holdValue(value))
                                                   : splitter.rest(value, Keep::Temporaries)});
}

Code splitReceive(Splitter &splitter, const CallExpr *call) {
    const Code target = splitter.hold(argumentOf(call));
    const std::string name = splitter.fresh("yc_received");
    splitter.declareFlag(name);
    splitter.actions.add(action::AwaitInput{call});
    splitter.buildFrom({name}, splitter.body.context + ".take(" + target + ")");
    return valueIn(name);
}

// The condition is a full expression each time.
void splitWait(Splitter &splitter, const CallExpr *call) {
    ActionList &actions = splitter.actions;
    const Expr *condition = argumentOf(call);
    if (!splitter.demands.of(condition).suspends) {
        actions.add(action::WaitUntil{call, {}, splitter.file.text.code(condition)});
        return;
    }
    const std::size_t first = actions.temporaryCount();
    const std::string flag = splitter.fresh("yc_test");
    Actions test = actions.apart([&] {
        splitter.buildFrom({flag}, splitter.test(condition, call));
        actions.endTemporaries(first);
    });
    splitter.declareFlag(flag);
    actions.add(action::WaitUntil{call, std::move(test), "*" + flag});
}

bool mayYieldTheSame(QualType range, QualType yielded) {
    return isGeneratorType(range) &&
           (range->isDependentType() || yielded->isDependentType() ||
            elementOf(range).getCanonicalType() == yielded.getCanonicalType());
}

bool yieldsTheSame(const Expr *range, QualType yielded) {
    return !isDependent(range) && !yielded->isDependentType() &&
           mayYieldTheSame(range->getType(), yielded);
}

// Whether each function that the call may reach is a generator whose body could run in this frame.
bool callsOwnKind(const Body &body, const CallExpr *call, bool isOwnKind) {
    const Callees callees = body.file.catalog.callees(call);
    const auto isInSight = [](const Routine *each) {
        return each->kind == Routine::Kind::Generator && hasKey(*each);
    };
    const auto fits = [&](const FunctionDecl *each) {
        return each != nullptr && mayYieldTheSame(each->getReturnType(), body.routine.yielded);
    };
    return !callees.coroutines.empty() && !callees.hasOthers &&
           (isOwnKind || (call->isTypeDependent() &&
                          llvm::all_of(body.file.catalog.instances().callees(call), fits))) &&
           llvm::all_of(callees.coroutines, isInSight);
}

void splitDelegation(Splitter &splitter, const Expr *generator, const CallExpr *origin) {
    Body &body = splitter.body;
    const bool isLinked = body.routine.kind == Routine::Kind::Generator && !body.onStack;
    const bool isOwnKind = generator == origin || yieldsTheSame(generator, body.routine.yielded);
    if (const auto *direct = dyn_cast<CallExpr>(initializerOf(generator));
        isLinked && direct != nullptr && callsOwnKind(body, direct, isOwnKind) &&
        callBodyInPlace(splitter, direct, ""))
        return;
    const std::string name = splitter.fresh("yc_inner");
    if (isOwnKind) {
        const Code value = generator == origin ? splitter.rebuildKeepingTemporaries(origin)
                                               : splitter.rest(generator, Keep::Temporaries);
        const bool isValue = generator == origin || generator->isPRValue();
        splitter.declareTemporary(name, "yc::generator<" + yieldedAsWritten(body.routine) + ">",
                                  origin);
        splitter.buildFrom({name}, isValue ? value : "std::move(" + value + ")");
    } else { // any other range; see <yieldc/cxx/range_node.hpp>
        const Code range = isa<DeclRefExpr>(generator->IgnoreParens())
                               ? body.file.text.code(generator)
                               : valueIn(splitter.holdValue(generator));
        splitter.declareTemporary(name,
                                  "yc::impl::delegate<decltype(" + body.context + "), decltype((" +
                                      repeated(range) + "))>",
                                  origin);
        splitter.actions.add(constructIn(name, "(std::move(" + range + "))"));
    }
    const bool mayBeGenerator =
        isOwnKind || generator->isTypeDependent() || isGeneratorType(generator->getType());
    body.holdsLazyObject |= mayBeGenerator;
    splitter.actions.add(action::Delegate{
        origin, name, isLinked && mayBeGenerator ? splitter.fresh("yc_link") : ""});
}

Code splitCallForResult(Splitter &splitter, const CallExpr *call) {
    const Callees callees = splitter.file.catalog.callees(call);
    const auto returnsVoid = [](const Routine *each) {
        return each->function->getReturnType()->isVoidType();
    };
    if (call->getType()->isVoidType() ||
        (!callees.hasOthers && llvm::all_of(callees.coroutines, returnsVoid))) {
        splitCall(splitter, call, "");
        return "(void)0";
    }
    const std::string name = splitter.fresh("yc_returned");
    splitter.declareTemporary(name, splitCall(splitter, call, name), call);
    return valueIn(name);
}

} // namespace

Code splitSuspension(Splitter &splitter, const CallExpr *call) {
    splitter.actions.add(action::Line{call});
    const bool isBare = splitter.file.catalog.isDelegation(call);
    switch (isBare ? Marker::YieldFrom : markerOf(call)) {
    case Marker::Yield:
        splitYield(splitter, call);
        break;
    case Marker::YieldFrom:
        splitDelegation(splitter, isBare ? call : argumentOf(call), call);
        break;
    case Marker::Receive:
        return splitReceive(splitter, call);
    case Marker::WaitUntil:
        splitWait(splitter, call);
        break;
    case Marker::Race:
    case Marker::All:
        return splitRace(splitter, call);
    default:
        return splitCallForResult(splitter, call);
    }
    return "(void)0";
}

bool yieldEach(Splitter &splitter, const Expr *expression) {
    const File &file = splitter.file;
    const auto *fold = dyn_cast<CXXFoldExpr>(expression);
    const auto *call =
        fold != nullptr ? dyn_cast<CallExpr>(fold->getPattern()->IgnoreParens()) : nullptr;
    if (call == nullptr || fold->getOperator() != BO_Comma || fold->getInit() != nullptr ||
        markerOf(call) != Marker::Yield || call->getNumArgs() == 0 ||
        splitter.needs(argumentOf(call), Keep::Temporaries) || !hasType(call->getArg(0)) ||
        splitter.body.onStack)
        return false;
    const Expr *value = argumentOf(call);
    const QualType type = splitter.body.routine.yielded;
    if (type->isReferenceType() ||
        (!type->isArithmeticType() && !isStable(file.ast, value) &&
         (file.isHeader || file.catalog.instances().temporary(value) != nullptr)))
        return false; // the element may refer to a temporary
    const std::string turn = splitter.fresh("yc_turn");
    const std::string element = splitter.fresh("yc_value");
    splitter.declareTemporary(turn, "unsigned", call);
    splitter.declareTemporary(element, yieldedType(splitter.body), call);
    splitter.actions.add(action::YieldEach{call, turn, element, file.text.code(value)});
    return true;
}

} // namespace yieldc::cxx
