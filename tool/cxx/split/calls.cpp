#include "cxx/split/calls.h"

#include "cxx/ast/bit_fields.h"
#include "cxx/ast/spelling.h"
#include "cxx/ast/syntax.h"
#include "cxx/link/keys.h"
#include "cxx/link/linkage.h"
#include "cxx/split/defaults.h"
#include "cxx/split/dependent_operands.h"
#include "cxx/split/waits.h"
#include "cxx/split/whole.h"

namespace yieldc::cxx {

using namespace clang;

namespace {

// As in YC_KEY(::name), which needs no alias.
bool hasShortKey(const Routine &callee) {
    return !isa<CXXMethodDecl>(callee.function) && !isImported(callee) &&
           !isOverloaded(callee.function) && !isKnownByAlias(callee);
}

class CallSplitter {
public:
    enum class Runs : std::uint8_t { Coroutine, LazyBody };

    CallSplitter(Splitter &splitter, const CallExpr *call)
        : splitter_(splitter), body_(splitter.body), file_(splitter.file), call_(call),
          callees_(file_.catalog.callees(call)), arguments_(argumentsOf(call)),
          hasPack_(llvm::any_of(arguments_, llvm::IsaPred<PackExpansionExpr>)) {}

    [[nodiscard]] bool canBeKeyed() const {
        return keyOf(file_, {call_, &body_.routine, callees_, "this", {}}).has_value() &&
               spellDefaults(call_, callees_, body_.routine).has_value();
    }

    Code split(const std::string &result, Runs runs) {
        const bool isShared = first().engine == Engine::SharedStack && first().isNamed &&
                              !body_.onStack && !call_->isTypeDependent() &&
                              spellDefaults(call_, callees_, body_.routine);
        if (!isShared && llvm::none_of(callees_.coroutines, std::mem_fn(&Routine::stackless)))
            return callAsWritten(result);
        if (!isShared &&
            !llvm::all_of(callees_.coroutines, [](const Routine *each) { return hasKey(*each); }))
            body_.unable(call_->getExprLoc(),
                         "this may call a lowered coroutine or a stackful one; "
                         "mark them all YC_STACKFUL");

        const Code object = self();
        Code key = keyFor(object);
        if (runs == Runs::LazyBody)
            key = "yc::impl::body_of<" + key + ">";
        if (runs == Runs::LazyBody || !hasShortKey(first()) || usesResolver(call_, callees_)) {
            const std::string alias =
                splitter_.fresh("yc_" + first().function->getNameAsString() + "_key");
            splitter_.actions.declare(declaration::Alias{alias, std::exchange(key, alias)});
        }

        std::vector<Code> passed{isInstance() ? object : "nullptr"};
        if (hasPack_) {
            passed.push_back(bundle(key));
        } else {
            for (unsigned i = 0; i < arguments_.size(); ++i)
                passed.push_back(pass(i, key));
            llvm::append_range(passed, holdDefaultsOf(splitter_, call_, callees_, key));
        }
        const bool allocates = llvm::any_of(callees_.coroutines, [&](const Routine *each) {
            return body_.routine.allocatedCallees.contains(each);
        });
        action::Call made = callWith(key, result, allocates ? Frame::Allocated : Frame::Embedded);
        made.arguments = std::move(passed);
        made.isBundled = hasPack_;
        add(std::move(made));
        return "yc::impl::result_of<" + key + ">";
    }

    Code blocking() {
        if (!isDependent(call_) && call_->isPRValue() && !isMovable(file_.sema, call_->getType()))
            splitter_.obstacle(call_, "passes on a lowered coroutine's result that can't be moved");
        const Code object = self();
        const Code key = keyFor(object);
        std::vector<Code> passed;
        if (isInstance())
            passed.push_back(object);
        for (const Expr *argument : arguments_)
            passed.push_back(whole(splitter_, argument));
        if (!hasPack_)
            llvm::append_range(passed, defaultsOf(body_, call_, callees_));
        const Code text = Code(Code::Kind::Line, file_.text.range(call_).begin) +
                          "yc::impl::blocking<" + key +
                          (isInstance() ? ">::member(" : ">::function(") + withCommas(passed) + ")";
        return isInstance() ? text : after(object, text);
    }

    Code asLocalGenerator(Code &type) {
        const Code object = self();
        const Code key = keyFor(object);
        type = "yc::impl::generator_here<" + key + ">";
        std::vector<Code> passed{isInstance() ? object : after(object, "nullptr")};
        DemandFinder &demands = splitter_.demands;
        for (const Expr *argument : arguments_)
            if (demands.mayBeTemporary(argument, call_) && splitter_.held(argument) == nullptr &&
                !splitter_.keepsWhole)
                passed.push_back(holdPossibleTemporary(splitter_, argument, call_));
            else if (demands.of(call_).suspends && argument->HasSideEffects(file_.ast))
                passed.push_back(splitter_.hold(argument));
            else
                passed.push_back(splitter_.rest(argument, Keep::Temporaries));
        if (!hasPack_)
            llvm::append_range(passed, splitter_.keepsWhole
                                           ? defaultsOf(body_, call_, callees_)
                                           : holdDefaultsOf(splitter_, call_, callees_, key));
        return "(" + withCommas(passed) + ")";
    }

private:
    using Frame = action::Call::Frame;

    [[nodiscard]] const Routine &first() const { return *callees_.coroutines.front(); }
    [[nodiscard]] bool isInstance() const { return asInstanceMethod(first().function) != nullptr; }

    // A static member has no use for the object, which is evaluated all the same.
    [[nodiscard]] Code after(const Code &object, const Code &value) const {
        return objectOf(call_).base == nullptr ? value : "((void)" + object + ", " + value + ")";
    }

    // The address of the call's object.
    Code self() {
        const CallObject object = objectOf(call_);
        if (object.base == nullptr)
            return isInstance() ||
                           (object.isMember && asInstanceMethod(body_.routine.function) != nullptr)
                       ? "this"
                       : "nullptr";
        // A using-declaration may give access to a member of a private base, as only this cast
        // does.
        const auto *member = dyn_cast<MemberExpr>(call_->getCallee()->IgnoreParenImpCasts());
        const bool isLent = isInstance() && member != nullptr &&
                            isa<UsingShadowDecl>(member->getFoundDecl().getDecl());
        const QualType lender =
            isLent ? cast<CXXMethodDecl>(member->getMemberDecl())->getThisType() : QualType();
        const std::string conversion =
            isLent ? "(" + spell(file_.ast, lender).value_or("") + ")" : "";
        if (!splitter_.keepsWhole)
            return isLent
                       ? conversion + "(" +
                             splitter_.objectPointer(asWritten(object.base), object.isArrow) + ")"
                       : splitter_.objectPointer(object.base, object.isArrow);
        const Code base = whole(splitter_, object.base);
        return conversion + (object.isArrow ? "yc::impl::follow_arrows(" + base + ").pointer()"
                                            : "yc::impl::address_of(" + base + ")");
    }

    // A key may repeat the arguments, and each mention of a lambda has a type of its own.
    Code repeatable(const Expr *argument) {
        if (splitter_.held(argument) == nullptr && usesResolver(call_, callees_) &&
            !isRepeatable(argument)) {
            if (splitter_.keepsWhole || !hasType(argument))
                splitter_.obstacle(argument, "passes a lambda to a template in this way");
            const std::string slot = splitter_.holdValue(asWritten(argument));
            for (const Expr *each : {argument, asWritten(argument)})
                splitter_.assume(each, {valueIn(slot), slot});
        }
        const Splitter::Held *early = splitter_.held(argument);
        return early != nullptr ? early->value : file_.text.code(argument);
    }

    Code keyFor(const Code &object) {
        std::vector<Code> values;
        for (const Expr *argument : arguments_)
            values.push_back(repeatable(argument));
        const std::optional<Code> key =
            keyOf(file_, {call_, &body_.routine, callees_, object, values});
        if (!key)
            body_.unable(
                call_->getExprLoc(),
                "yieldc can't tell which coroutine this calls in every instantiation; give "
                "the candidates names of their own, or mark them all YC_STACKFUL");
        return key.value_or("void");
    }

    Code pass(unsigned index, const Code &key) {
        const Expr *argument = arguments_[index];
        const Code parameter = parameterOf(key, index);
        if (call_->isTypeDependent())
            return valueIn(splitter_.holdConverted(parameter, {}, argument));
        if (isCopiedArgument(file_.ast, argument, call_))
            return splitter_.holdAs(argument->getType(), argument);
        const Splitter::Held *early = splitter_.held(argument);
        if (early != nullptr &&
            !file_.ast.hasSameUnqualifiedType(asWritten(argument)->getType(), argument->getType()))
            return valueIn(splitter_.holdConverted(parameter, {}, asWritten(argument)));
        if (!argument->isPRValue() || isPlain(file_.sema, argument->getType())) {
            const auto hasEffects = [&](const Expr *each) {
                return each->HasSideEffects(file_.ast);
            };
            return hasEffects(argument) && llvm::count_if(arguments_, hasEffects) > 1
                       ? splitter_.hold(argument)
                       : splitter_.rest(argument, Keep::Temporaries);
        }
        if (early != nullptr && asWritten(argument)->isPRValue())
            return early->value;
        const std::string name = splitter_.fresh("yc_argument");
        splitter_.into({name}, argument, Keep::Temporaries);
        splitter_.declareTemporary(name, parameter, argument);
        return valueIn(name);
    }

    // One slot for all the arguments, since a pack hides how many there are.
    Code bundle(const Code &key) {
        std::vector<Code> types{key};
        std::vector<Code> values;
        for (const Expr *argument : arguments_) {
            values.push_back(splitter_.hold(argument));
            const auto *pack = dyn_cast<PackExpansionExpr>(argument);
            types.push_back(pack != nullptr
                                ? "decltype((" + repeated(file_.text.code(pack->getPattern())) +
                                      "))..."
                                : "decltype((" + repeated(values.back()) + "))");
        }
        const std::string name = splitter_.fresh("yc_arguments");
        splitter_.declareTemporary(name, "yc::impl::bundle<" + withCommas(types) + ">", call_);
        splitter_.actions.add(constructIn(name, "(" + withCommas(values) + ")"));
        return "*" + name;
    }

    // The callee suspends a stack. A lowered caller has to give it one.
    Code callAsWritten(const std::string &result) {
        const Code text = splitter_.rebuildKeepingTemporaries(call_);
        const bool staysOnStack = body_.onStack && !isArm();
        if (staysOnStack && result.empty()) {
            splitter_.actions.add(action::Evaluate{text});
            return "void";
        }
        splitter_.checkLambdaBody(text);
        const std::string maker = splitter_.fresh("yc_make");
        splitter_.actions.declare(
            declaration::Maker{maker, text, declaration::Maker::Gives::Result});
        if (staysOnStack) {
            splitter_.actions.add(action::RunMaker{result, maker});
        } else {
            action::Call made = callWith("yc::impl::on_own_stack<decltype(" + maker +
                                             "), decltype(" + body_.context + ")>",
                                         result, Frame::Embedded);
            made.arguments = {"nullptr", maker};
            add(std::move(made));
        }
        return "decltype(" + maker + "())";
    }

    action::Call callWith(const Code &key, const std::string &result, Frame usual) {
        return {.origin = call_,
                .frame = body_.onStack                             ? Frame::OnStack
                         : body_.routine.tailCalls.contains(call_) ? Frame::Reused
                                                                   : usual,
                .name = body_.onStack && !isArm() ? "" : splitter_.fresh("yc_call"),
                .callee = first().name(),
                .key = key,
                .result = result};
    }

    [[nodiscard]] bool isArm() const { return !splitter_.arm.path.empty(); }

    // An arm's call is held by an awaiter; see <yieldc/cxx/race.hpp>.
    void add(action::Call call) {
        if (!isArm()) {
            splitter_.actions.add(std::move(call));
            return;
        }
        const bool isPlaced = call.frame != Frame::Allocated;
        splitter_.actions.declare(declaration::Alias{
            call.name,
            (isPlaced ? "yc::impl::placed_call<" : "yc::impl::chained_call<") + call.key + ">"});
        if (isPlaced)
            call.room = splitter_.fresh("yc_room");
        if (body_.onStack)
            splitter_.actions.declare(declaration::Room{call.room, call.name});
        call.awaiter = declareAwaiter(splitter_, call.name, call_);
        const action::Await turn{call_, call.awaiter, call.result};
        splitter_.actions.add(std::move(call));
        splitter_.actions.add(turn);
    }

    Splitter &splitter_;
    Body &body_;
    File &file_;
    const CallExpr *call_;
    Callees callees_;
    llvm::ArrayRef<const Expr *> arguments_;
    bool hasPack_;
};

} // namespace

bool buildsItsResult(const Expr *suspension) {
    return markerOf(suspension) == Marker::None || markerOf(suspension) == Marker::Await;
}

Code splitCall(Splitter &splitter, const CallExpr *call, const std::string &result) {
    if (markerOf(call) == Marker::Await)
        return splitAwait(splitter, call, result);
    return CallSplitter(splitter, call).split(result, CallSplitter::Runs::Coroutine);
}

std::optional<Code> callBodyInPlace(Splitter &splitter, const CallExpr *call,
                                    const std::string &result) {
    CallSplitter inner(splitter, call);
    if (isOpen(splitter.file, call) || !inner.canBeKeyed())
        return std::nullopt;
    return inner.split(result, CallSplitter::Runs::LazyBody);
}

Code blockingCall(Splitter &splitter, const CallExpr *call) {
    return CallSplitter(splitter, call).blocking();
}

std::optional<Code> localGenerator(Splitter &splitter, const CallExpr *call, Code &type) {
    CallSplitter generator(splitter, call);
    if (!isConsumedInPlace(splitter.file, splitter.body.routine, call) || !generator.canBeKeyed())
        return std::nullopt;
    return generator.asLocalGenerator(type);
}

} // namespace yieldc::cxx
