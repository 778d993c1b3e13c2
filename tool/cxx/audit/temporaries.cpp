#include "cxx/audit/temporaries.h"

#include "cxx/ast/syntax.h"
#include "cxx/audit/effects.h"

namespace yieldc::cxx::audit {

using namespace clang;

namespace {

// As in `T(a)`, whose constructor or conversion function is a step of its own.
bool isCastToItsOperand(const Expr *step) {
    const auto *conversion = dyn_cast<CastExpr>(step);
    return conversion != nullptr &&
           llvm::is_contained({CK_NoOp, CK_ConstructorConversion, CK_UserDefinedConversion},
                              conversion->getCastKind());
}

bool keepsObject(const Expr *step) {
    const auto *binary = dyn_cast<BinaryOperator>(step);
    return isa<ParenExpr, FullExpr, CXXBindTemporaryExpr, ConditionalOperator>(step) ||
           isCastToItsOperand(step) || (binary != nullptr && binary->isCommaOp());
}

} // namespace

const Expr *passedOn(const EditedText &text, const Expr *step) {
    if (isa<ParenExpr, ExprWithCleanups, ImplicitCastExpr, MaterializeTemporaryExpr,
            CXXBindTemporaryExpr, CXXStdInitializerListExpr>(step) ||
        (isCastToItsOperand(step) && step->isPRValue() && step->getType()->isRecordType()))
        return cast<Expr>(*step->child_begin());
    if (elidedSource(step) != nullptr) // as in C++14's `T name(make())`
        return cast<CXXConstructExpr>(step)->getArg(0);
    if (anchorOf(text, step) != none)
        return nullptr;
    if (const auto *conversion = dyn_cast<CXXMemberCallExpr>(step))
        return conversion->getImplicitObjectArgument();
    if (const auto *arrow = dyn_cast<CXXOperatorCallExpr>(step))
        return arrow->getArg(0);
    const auto *construction = dyn_cast<CXXConstructExpr>(step);
    return construction != nullptr && construction->getNumArgs() > 0 &&
                   !isa<CXXDefaultArgExpr>(construction->getArg(0)) &&
                   llvm::all_of(llvm::drop_begin(construction->arguments()),
                                llvm::IsaPred<CXXDefaultArgExpr>)
               ? construction->getArg(0)
               : nullptr;
}

std::vector<Temporaries::Object> Temporaries::objectsOn(Way way, const Taker &taker) const {
    std::vector<Object> objects;
    bool isOpen = false; // the last step is a prvalue that stands for the last object
    for (Index i = 0; i < way.size(); ++i) {
        const Expr *step = way[i];
        const auto *temporary = dyn_cast<MaterializeTemporaryExpr>(step);
        if (i > 0 && !objects.empty() && elidedSource(step) != nullptr) {
            objects.back().isTemporary = false;
            objects.back().steps.end = i + 1;
            isOpen = true;
        } else if (isOpen && temporary != nullptr) {
            objects.back().isTemporary = temporary->getStorageDuration() != SD_Static &&
                                         !(i + 2 < way.size() && copiesList(way[i + 2]));
            objects.back().isExtended = temporary->getStorageDuration() == SD_Automatic;
            objects.back().hasDestructor = hasDestructor(temporary->getType());
            isOpen = false;
        } else if (isOpen && keepsObject(step)) {
            objects.back().hasDestructor |= comparison_.flow().destroys(step);
            objects.back().steps.end = i + 1;
        } else {
            isOpen = step->isPRValue() && !step->isTypeDependent() && !step->getType().isNull() &&
                     !step->getType()->isVoidType();
            if (isOpen)
                objects.push_back({{i, i + 1}, step});
        }
    }
    // C++ lets the parameter of an ordinary function die as soon as the call returns.
    if (isOpen && taker.kind != Taker::Kind::Operation) {
        Object &last = objects.back();
        last.isTemporary = last.hasDestructor ||
                           (taker.kind == Taker::Kind::Nothing && seesItsAddress(last.maker));
    }
    return objects;
}

Index Temporaries::writtenStep(Way way, const PrintedSlot &slot) const {
    for (Index i = 0; i < way.size() && slot.content == PrintedSlot::Content::Written; ++i) {
        // A constructor that a cast calls has the same tokens as the cast.
        const Range range = comparison_.text.range(writtenRange(way[i]));
        if (range.begin == slot.written.begin && range.end == slot.written.end &&
            asWritten(way[i]) == way[i])
            return i;
    }
    return none;
}

std::vector<Moment> Temporaries::follow(Way way, Index statement, const Taker &taker) {
    const PrintedBody &printed = comparison_.printed;
    const PrintedSuspension suspension = comparison_.suspensionOf(way.front());
    std::vector<Object> objects = objectsOn(way, taker);
    std::vector<Moment> moments;
    bool isSure = true;
    // The steps before `end` run no later than the statement, and in it unless there is doubt.
    const auto runUpTo = [&](Index end, Index when) {
        moments.resize(std::max<std::size_t>(moments.size(), end), {when, isSure ? when : none});
    };
    if (statement != none)
        runUpTo(1, statement);

    bool isResult = suspension.statement != none; // which its callee builds in a slot
    Index filling = !isResult                     ? statement
                    : suspension.delivery != none ? suspension.delivery
                                                  : suspension.start;
    while (filling != none && (isResult || filling != taker.statement) &&
           printed.statements[filling].fills != none) {
        const Index index = printed.statements[filling].fills;
        const PrintedSlot &slot = printed.slots[index];
        const Index step = std::exchange(isResult, false) ? 0 : writtenStep(way, slot);
        auto held = llvm::find_if(objects, [&](const Object &each) {
            return each.isTemporary && !each.isHeld && (step == none || each.steps.contains(step));
        });
        if (slot.content == PrintedSlot::Content::Proxies)
            for (Object &each : objects)
                each.isHeld = each.isHeld || isa<CXXOperatorCallExpr>(each.maker);
        if (step == none && (slot.content == PrintedSlot::Content::NoObject ||
                             slot.content == PrintedSlot::Content::Proxies)) {
            runUpTo(way.size(), statement);
            break;
        }
        // A slot for an initializer_list doesn't hold the array behind that.
        if (held != objects.end() && !slot.backsList && std::next(held) != objects.end() &&
            std::next(held, 2) == objects.end() &&
            isa<CXXStdInitializerListExpr>(objects.back().maker)) {
            runUpTo(objects.back().steps.end, statement);
            ++held;
        }
        isSure = isSure && step != none &&
                 (slot.content != PrintedSlot::Content::Copy || way.front()->isPRValue());
        if (held != objects.end()) {
            held->isHeld = true;
            runUpTo(held->steps.end, statement);
            if (step != none)
                checkSlot(*held, index, taker);
        } else if (step != none) {
            runUpTo(step + 1, statement);
        }
        const auto use = llvm::upper_bound(slot.uses, statement);
        // The slot may have the converted type, and then the other steps have run already.
        if (!isSure)
            runUpTo(way.size(), statement);
        filling = statement = use != slot.uses.end() ? *use : none;
    }
    const Index last = isResult ? none : statement;
    moments.resize(way.size(), last != none ? Moment{last, last} : Moment());

    for (const Object &object : objects)
        if (object.isTemporary && !object.isHeld && !(object.steps.begin == 0 && isResult)) {
            const Moment moment = moments[object.steps.begin];
            checkUnheld(object, moment.latest != none ? moment : Moment{last, last}, taker);
        }
    for (Index i = 0; i < way.size(); ++i)
        checkDefaults(comparison_.performed(way[i]), moments[i], taker);
    return moments;
}

void Temporaries::checkUnheld(const Object &object, Moment moment, const Taker &taker) {
    if (moment.latest != none &&
        (object.isExtended ? moment.latest != owner_.statement : moment.latest < taker.last))
        comparison_.disagree(object.maker->getExprLoc(), describe(object) + " would die too early");
}

void Temporaries::checkSlot(const Object &object, Index slot, const Taker &taker) {
    const PrintedSlot &printed = comparison_.printed.slots[slot];
    const SourceLocation location = object.maker->getExprLoc();
    if (printed.end <= taker.last || printed.storage == PrintedSlot::Storage::Scratch)
        comparison_.disagree(location, describe(object) + " would die too early");
    if (object.isExtended)
        comparison_.checkNotEarly(printed, owner_.scope, location, describe(object));
    if (!object.hasDestructor || printed.end == none)
        return;
    Range scope = owner_.scope;
    if (!object.isExtended && !owner_.isRange) {
        scope = comparison_.text.range(whole_);
        held_[slot] = object;
    }
    // The step of a `for` is printed after the body, which is no later in the sense that counts.
    if (!scope.empty() && comparison_.printed.previousWithToken(printed.end) > taker.last)
        comparison_.checkNotLate(printed, scope, location, describe(object));
}

// A default argument has no tokens in this function, so its slots can only be counted.
void Temporaries::checkDefaults(const Expr *call, Moment moment, const Taker &taker) {
    const PrintedSuspension suspension = comparison_.suspensionOf(call);
    const Index own = comparison_.statementOf(call);
    const Index statement = suspension.statement == none ? moment.latest
                            : own != none                ? own
                                                         : suspension.start;
    if (statement == none || (suspension.statement == none && statement >= taker.last))
        return;
    unsigned temporaries = 0;
    unsigned values = 0;
    for (const Stmt *child : call->children())
        if (const auto *argument = dyn_cast_or_null<CXXDefaultArgExpr>(child)) {
            temporaries += temporariesToKeep(argument);
            values += argument->isPRValue() && argument->getType()->isRecordType() ? 1 : 0;
        }
    if (temporaries > 0 &&
        comparison_.printed.statements[statement].defaults < temporaries + values)
        comparison_.disagree(call->getExprLoc(), "a temporary in a default argument of " +
                                                     comparison_.describe(call) +
                                                     " would die too early");
}

void Temporaries::checkOrderOfDeaths() {
    Index lastFill = 0;
    for (const auto &[slot, object] : held_) {
        const Index fill = comparison_.printed.slots[slot].lastFill;
        if (fill < std::exchange(lastFill, fill))
            comparison_.disagree(object.maker->getExprLoc(),
                                 describe(object) + " would die before a later one");
    }
}

std::string Temporaries::describe(const Object &object) const {
    return "a temporary " + comparison_.describe(object.maker->getType());
}

} // namespace yieldc::cxx::audit
