// The part of the Splitter that writes yc_yield and the other forms. With SUSPEND for what
// Step::suspend gives:
//
//     yc_yield(i);           yc_ctx.put(i); SUSPEND
//     yc_yield(text);        YC_BUILD(yc_value){text}; yc_ctx.offer(*yc_value); SUSPEND
//     yc_wait_until(done);   while (!(done)) { SUSPEND }
//     yc_receive(&i)         while (yc_ctx.starved()) { SUSPEND }
//     YC_BUILD(yc_received){yc_ctx.take(&i)};
#include "cxx/ast/syntax.h"
#include "cxx/link/keys.h"
#include "cxx/rewrite/splitter.h"

namespace yieldc::cxx {

using namespace clang;

namespace {

// A form takes its argument by reference, which is no part of its meaning.
const Expr *argumentOf(const CallExpr *form) {
    const Expr *argument = form->getArg(0);
    if (const auto *qualified = dyn_cast<ImplicitCastExpr>(argument);
        qualified != nullptr && qualified->getCastKind() == CK_NoOp)
        argument = qualified->getSubExpr();
    if (const auto *temporary = dyn_cast<MaterializeTemporaryExpr>(argument))
        return temporary->getSubExpr();
    return argument;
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

} // namespace

Code Splitter::suspension(const CallExpr *call) {
    run(Code(Code::Kind::Line, file_.text.range(call).begin));
    switch (file_.catalog.isDelegation(call) ? Marker::YieldFrom : markerOf(call)) {
    case Marker::Yield:
        yield(call);
        break;
    case Marker::YieldFrom:
        delegate(file_.catalog.isDelegation(call) ? call : argumentOf(call), call);
        break;
    case Marker::Receive:
        return receive(call);
    case Marker::WaitUntil:
        wait(call);
        break;
    default:
        const Callees callees = file_.catalog.callees(call);
        const auto returnsVoid = [](const Routine *each) {
            return each->function->getReturnType()->isVoidType();
        };
        if (call->getType()->isVoidType() ||
            (!callees.hasOthers && llvm::all_of(callees.coroutines, returnsVoid))) {
            this->call(call, "");
            break;
        }
        const std::string name = fresh("yc_returned");
        const Code type = this->call(call, name);
        declareTemporary(name, type, call);
        return name + ".take()";
    }
    return "(void)0";
}

// Clang has typed these for the marker, so only the elements as written can be trusted.
Code Splitter::untypedBraces(const Expr *braces) {
    std::vector<TokenEdit> edits;
    for (const Stmt *child : braces->children()) {
        const Expr *element = asWritten(cast<Expr>(child));
        if (demands_.of(element).suspends)
            obstacle(element, "suspends inside the braces of a yc_yield");
        const bool mayBeViewed = element->isPRValue() && hasDestructor(element->getType()) &&
                                 isMovable(file_.sema, element->getType());
        edits.push_back({file_.text.range(element), isBraced(element) ? untypedBraces(element)
                                                    : mayBeViewed
                                                        ? holdValue(element)
                                                        : rest(element, Keep::Temporaries)});
    }
    return file_.text.spliced(file_.text.range(braces), std::move(edits));
}

void Splitter::yield(const CallExpr *call) {
    if (call->getNumArgs() == 0) {
        run(step_.suspend(call, "yield", "YC_YIELDED"));
        return;
    }
    const Expr *value = argumentOf(call);
    const QualType type = step_.routine.yielded;
    if (isBraced(value) && !isDependent(value)) {
        const Code braces = untypedBraces(asWritten(value));
        held_[value] = braces;
    }
    if (!type.isNull() && !type->isDependentType() && type->isScalarType()) {
        const bool mayBeObject =
            hasType(value) &&
            (isDependent(value) ? !type->isArithmeticType() ||
                                      file_.catalog.instances().temporary(value) != nullptr
                                : value->isPRValue() && value->getType()->isRecordType());
        const Code text =
            mayBeObject && !isStable(file_.ast, value) && !isa<CXXDependentScopeMemberExpr>(value)
                ? holdValue(value)
                : rest(value, Keep::Temporaries);
        run(step_.context + ".put(" + text + "); ");
    } else {
        const std::string slot =
            holdConverted("typename decltype(" + step_.context + ")::yielded", type, value);
        run(step_.context + ".offer(*" + slot + "); ");
    }
    run(step_.suspend(call, "yield", "YC_VALUE"));
}

// `(yc_yield(values), ...)` becomes a loop, each turn of which evaluates one element of the pack.
bool Splitter::yieldEach(const Expr *expression) {
    const auto *fold = dyn_cast<CXXFoldExpr>(expression);
    const auto *call =
        fold != nullptr ? dyn_cast<CallExpr>(fold->getPattern()->IgnoreParens()) : nullptr;
    if (call == nullptr || fold->getOperator() != BO_Comma || fold->getInit() != nullptr ||
        markerOf(call) != Marker::Yield || call->getNumArgs() == 0 ||
        needs(argumentOf(call), Keep::Temporaries) || !hasType(call->getArg(0)) || step_.onStack)
        return false;
    const Expr *value = argumentOf(call);
    const Instances::Temporary *temporary = file_.catalog.instances().temporary(value);
    const QualType type = step_.routine.yielded;
    if (type->isReferenceType() || (!type->isArithmeticType() && !isStable(file_.ast, value) &&
                                    (file_.isHeader || temporary != nullptr)))
        return false; // the element may refer to a temporary
    const std::string turn = fresh("yc_turn");
    const std::string seen = fresh("yc_seen");
    const std::string element = fresh("yc_value");
    declareTemporary(turn, "unsigned", call);
    declareTemporary(element, "typename decltype(" + step_.context + ")::yielded", call);
    run("for (*" + turn + " = 0;; ++*" + turn + ") { { unsigned " + seen + " = 0; ((" + seen +
        "++ == *" + turn + " ? (YC_BUILD(" + element + "){[&]() -> typename decltype(" + element +
        ")::type { return " + file_.text.code(value) + "; }()}) : void()), ...); if (" + seen +
        " <= *" + turn + ") { break; } } " + step_.context + ".offer(*" + element + "); ");
    run(step_.suspend(call, "yield", "YC_VALUE") + element + ".reset(); } ");
    return true;
}

Code Splitter::receive(const CallExpr *call) {
    const Code target = hold(argumentOf(call));
    const std::string name = fresh("yc_received");
    declareFlag(name);
    run("while (" + step_.context + ".starved()) { ");
    run(step_.suspend(call, "receive", "YC_NEEDS_INPUT") + "} ");
    buildFrom({name}, step_.context + ".take(" + target + ")");
    return name + ".take()";
}

// The condition is a full expression each time.
void Splitter::wait(const CallExpr *call) {
    const Expr *condition = argumentOf(call);
    if (!demands_.of(condition).suspends) {
        run("while (!(" + file_.text.code(condition) + ")) { ");
    } else {
        const std::size_t first = temporaries_.size();
        const std::string name = fresh("yc_test");
        run("for (;;) { ");
        const Code value = test(condition, call);
        buildFrom({name}, value);
        endTemporaries(first);
        declareFlag(name);
        run("if (*" + name + ") { break; } ");
    }
    run(step_.suspend(call, "wait", "YC_WAITING") + "} ");
}

void Splitter::delegate(const Expr *generator, const CallExpr *origin) {
    const bool isLinked = step_.routine.kind == Routine::Kind::Generator && !step_.onStack;
    const auto *direct = dyn_cast<CallExpr>(initializerOf(generator));
    const Callees callees = direct != nullptr ? file_.catalog.callees(direct) : Callees();
    const auto isInSight = [](const Routine *each) {
        return each->kind == Routine::Kind::Generator && hasKey(*each);
    };
    const bool isOwnKind = generator == origin || yieldsTheSame(generator, step_.routine.yielded);
    const auto fits = [&](const FunctionDecl *each) {
        return each != nullptr && mayYieldTheSame(each->getReturnType(), step_.routine.yielded);
    };
    if (isLinked && !callees.coroutines.empty() && !callees.hasOthers &&
        (isOwnKind || (direct->isTypeDependent() &&
                       llvm::all_of(file_.catalog.instances().callees(direct), fits))) &&
        llvm::all_of(callees.coroutines, isInSight) && !isOpen(file_, direct) &&
        canBeKeyed(direct, callees)) {
        call(direct, "", /*isDelegation=*/true);
        return;
    }
    const std::string name = fresh("yc_inner");
    const bool mayBeGenerator =
        isOwnKind || generator->isTypeDependent() || isGeneratorType(generator->getType());
    if (isOwnKind) {
        const Code value = generator == origin ? rebuildKeepingTemporaries(origin)
                                               : rest(generator, Keep::Temporaries);
        const bool isValue = generator == origin || generator->isPRValue();
        declareTemporary(name, "yc::generator<" + yieldedAsWritten(step_.routine) + ">", origin);
        buildFrom({name}, isValue ? value : "std::move(" + value + ")");
    } else { // any other range; see <yieldc/cxx/range_node.hpp>
        const Code range = isa<DeclRefExpr>(generator->IgnoreParens()) ? file_.text.code(generator)
                                                                       : holdValue(generator);
        declareTemporary(name,
                         "yc::impl::delegate<decltype(" + step_.context + "), decltype((" +
                             repeated(range) + "))>",
                         origin);
        initialize(constructIn(name, "(std::move(" + range + "))"));
    }
    step_.holdsGenerator |= mayBeGenerator;
    if (!isLinked || !mayBeGenerator) {
        const std::string status = step_.status();
        run("while ((" + status + " = yc::impl::relay(" + step_.context + ", *" + name +
            ")) != YC_DONE) { ");
        run(step_.suspend(origin, "delegate", status) + "} ");
        return;
    }
    const std::string link = fresh("yc_link");
    calls_.push_back({link, "delegation", {}, {}});
    run("if (" + link + "::start(" + step_.context + ", *" + name + ")) { ");
    run(step_.suspend(origin, "delegate", "yc::impl::delegating") + link + "::finish(*" + name +
        "); } ");
}

Code Splitter::whole(const Expr *expression) {
    const Range range = file_.text.range(expression);
    if (!step_.suspendsIn(range) && held_.empty())
        return file_.text.code(range);
    if (!file_.catalog.isSuspension(expression))
        return wholeIn(range, expression);
    const auto *call = cast<CallExpr>(expression);
    const Marker marker = file_.catalog.isDelegation(call) ? Marker::YieldFrom : markerOf(call);
    if (marker == Marker::None) {
        const Callees callees = file_.catalog.callees(call);
        return llvm::any_of(callees.coroutines,
                            [](const Routine *each) { return each->stackless(); })
                   ? blockingCall(call, callees)
                   : wholeIn(range, call);
    }
    const Code argument = file_.catalog.isDelegation(call) ? wholeIn(range, call)
                          : call->getNumArgs() > 0         ? whole(call->getArg(0))
                                                           : Code();
    const Code line = Code(Code::Kind::Line, range.begin);
    if (marker == Marker::WaitUntil)
        return line + step_.context + ".wait_until(" + step_.captures(argument) +
               " { return static_cast<bool>(" + argument + "); })";
    if (marker == Marker::YieldFrom)
        return line + "yc::impl::yield_from(" + step_.context + ", " + argument + ")";
    return line + step_.context + (marker == Marker::Yield ? ".yield(" : ".receive(") + argument +
           ")";
}

Code Splitter::wholeIn(Range range, const Stmt *statement) {
    std::vector<TokenEdit> edits;
    const std::function<void(const Stmt *)> collect = [&](const Stmt *parent) {
        for (const Stmt *child : writtenChildren(parent)) {
            if (const auto *value = dyn_cast<Expr>(child);
                file_.catalog.isSuspension(child) || held_.contains(value))
                edits.push_back({file_.text.range(value), rest(value, Keep::Nothing)});
            else if (!isa<StmtExpr>(child)) // whose statements are rewritten already
                collect(child);
        }
    };
    if (!isa<StmtExpr>(statement))
        collect(statement);
    return file_.text.spliced(range, std::move(edits));
}

} // namespace yieldc::cxx
