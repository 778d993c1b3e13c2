// The rule for a node that evaluates its operands and then does its own work: it is put together
// again from what is left of them. In `a[i++] << wait()`, the second operand needs actions, so one
// has to *finish* the first before them:
//
//     build yc_value {a[i++]}
//     call wait() into yc_returned
//     evaluate yc_value.take() << yc_returned.take()
//
// A class value is spared that where the order is open, since it would then have to be moved into
// its parameter.
#include "cxx/ast/dependent.h"
#include "cxx/ast/implicit_operations.h"
#include "cxx/ast/spelling.h"
#include "cxx/ast/syntax.h"
#include "cxx/split/braces.h"
#include "cxx/split/claims.h"
#include "cxx/split/defaults.h"
#include "cxx/split/dependent_operands.h"
#include "cxx/split/operand_order.h"
#include "cxx/split/splitter.h"

namespace yieldc::cxx {

using namespace clang;

namespace {

// In a template, Clang leaves out the conversion that reads a pointer variable.
bool isLoadedPointer(const Expr *base) {
    return asWritten(base)->getType()->isPointerType() && base->isPRValue() &&
           (!base->isTypeDependent() || isa<CXXThisExpr>(base->IgnoreParens()));
}

// The braces of `T{a, b}`, `(T){a, b}` or `new T{a, b}`.
bool followsType(const Expr *operand, const Expr *user) {
    const auto *allocation = dyn_cast<CXXNewExpr>(user);
    const auto *conversion = dyn_cast<CXXFunctionalCastExpr>(user);
    const auto *construction = dyn_cast<CXXConstructExpr>(initializerOf(operand));
    return (isa<InitListExpr, CXXStdInitializerListExpr>(initializerOf(operand)) ||
            (construction != nullptr && construction->isStdInitListInitialization())) &&
           isBraced(operand) &&
           ((allocation != nullptr && allocation->getInitializer() == operand &&
             allocation->getDirectInitRange().isInvalid()) ||
            (conversion != nullptr && conversion->isListInitialization()) ||
            isa<CompoundLiteralExpr>(user) || (bracesOf(user) == operand && user != operand));
}

void noteInitialized(Splitter &splitter, const Expr *expression) {
    if (const auto *named = dyn_cast<CXXUnresolvedConstructExpr>(expression))
        splitter.initialized[bracesOf(named) != nullptr ? bracesOf(named) : expression] = {
            named->getTypeAsWritten(), splitter.typeOf(named).value_or(Code())};
    if (const auto *allocation = dyn_cast<CXXNewExpr>(expression);
        allocation != nullptr && allocation->hasInitializer()) {
        const QualType type = allocation->getAllocatedType();
        splitter.initialized[allocation->getInitializer()] = {
            type, type->getContainedDeducedType() != nullptr
                      ? ""
                      : spell(splitter.file.ast, type).value_or("")};
    }
}

} // namespace

bool Splitter::needs(const Expr *operand, const Expr *user, Keep keep) {
    return needs(operand, keep) ||
           (!keepsWhole && ((keep == Keep::Temporaries && demands.mayBeTemporary(operand, user)) ||
                            demands.isExtended(operand, user)));
}

Code Splitter::rebuildKeepingTemporaries(const Expr *expression) {
    if (!file.isHeader || !mayConvertOperands(file.ast, expression))
        return rebuild(expression, file.text.range(expression), Keep::Temporaries);
    Code proof = proofOfScalars(*this, expression);
    const Code text = callsObject(expression)
                          ? rebuildCallOfObject(*this, cast<CallExpr>(expression), proof)
                          : rebuild(expression, file.text.range(expression), Keep::Temporaries);
    claim(*this, "no_temporaries", proof, text);
    return text;
}

Code Splitter::rebuild(const Expr *expression, Range range, Keep keep) {
    noteInitialized(*this, expression);
    checkOrder(*this, expression);
    if (keep == Keep::Temporaries)
        noteEarly(expression);
    const OrderedOperands operands = operandsInOrder(*this, expression);
    const auto isWork = [&](const Expr *each) { return needs(each, expression, keep); };
    std::size_t end = operands.all.size();
    while (end > 0 && !isWork(operands.all[end - 1]))
        --end;
    // Among the unordered operands that stay where they are.
    const bool leavesEffects = llvm::any_of(
        llvm::drop_begin(operands.all, std::min(operands.ordered, operands.all.size())),
        [&](const Expr *each) { return !isWork(each) && each->HasSideEffects(file.ast); });

    std::vector<TokenEdit> edits;
    for (const auto &[i, each] : llvm::enumerate(operands.all)) {
        const bool isOrdered = i < operands.ordered;
        const bool isLast = i + 1 == end;
        const bool isArrowBase = each == operands.arrowBase;
        const bool isSmart = isArrowBase && (each->isTypeDependent() || each->isGLValue());
        if (i < end && isOrdered && !isLast &&
            (isDependent(expression) || each->isTypeDependent())) {
            edits.push_back({file.text.range(each), finishInOrder(*this, each, expression)});
        } else if (i >= end ||
                   (!isWork(each) && (!isOrdered || (isStable(file.ast, each) && !isSmart)))) {
            if (keep == Keep::Temporaries)
                admit(each);
        } else {
            const bool isFinished =
                isOrdered ? !isLast
                          : !isClassValue(each) &&
                                (!isLast || (leavesEffects && !isDependent(each) &&
                                             isa<CallExpr, CXXConstructExpr>(expression)));
            edits.push_back(
                {file.text.range(each),
                 operand(each, expression, {.isArrowBase = isArrowBase, .isFinished = isFinished},
                         keep)});
        }
    }
    std::erase_if(edits, [](const TokenEdit &edit) { return edit.range.empty(); });
    if (Code omitted = keep == Keep::Temporaries ? holdDefaultsOf(*this, expression) : Code();
        !omitted.empty())
        edits.push_back({{range.end - 1, range.end - 1}, std::move(omitted)});
    return file.text.spliced(range, std::move(edits));
}

Code Splitter::operand(const Expr *operand, const Expr *user, OperandRole role, Keep keep) {
    if (role.isArrowBase && !isLoadedPointer(operand) &&
        (role.isFinished || (keep == Keep::Temporaries && demands.givesProxy(operand))))
        return objectPointer(operand, /*isArrow=*/true);
    if (followsType(operand, user))
        return restAfterType(operand, user, keep);
    const bool isPinned = isClassValue(operand) && !isMovable(file.sema, operand->getType());
    if ((keep == Keep::Temporaries || role.isFinished || (isPinned && !file.isHeader) ||
         demands.isExtended(operand, user)) &&
        demands.mayBeTemporary(operand, user))
        return holdPossibleTemporary(*this, operand, user);
    if (const QualType type = aggregateArgument(*this, operand, keep); !type.isNull())
        return holdAsConverted(*this, operand, spelled(type, operand));
    if (!role.isFinished)
        return rest(operand, keep);
    if (isPinned && !isa<InitListExpr>(operand))
        obstacle(operand, "builds an argument that can't be moved before a suspension");
    return hold(operand);
}

// A slot can stand for such braces only with brackets of its own. `new` takes the elements one by
// one, which spares the later ones a move, unless one that has no text must run early.
Code Splitter::restAfterType(const Expr *braces, const Expr *user, Keep keep) {
    const Expr *core = initializerOf(braces);
    const auto *list = dyn_cast<InitListExpr>(core);
    const bool hasArray =
        keep == Keep::Temporaries && !file.catalog.instances().lastingArrays(core).empty();
    if (list != nullptr && !hasArray &&
        (isDependent(list) || (isa<CXXNewExpr>(user) && (!isMovable(file.sema, list->getType()) ||
                                                         !isRunningDefault(file.ast, list)))))
        return rebuild(list, file.text.range(list), keep);
    const Code value = rest(braces, keep);
    const bool isReplaced = !value.empty() && value.pieces().front().kind == Code::Kind::Text;
    return isReplaced ? "(" + value + ")" : value;
}

Code Splitter::objectPointer(const Expr *base, bool isArrow) {
    const Expr *written = asWritten(base);
    if (!isArrow)
        return "yc::impl::address_of(" + hold(written) + ")";
    if (isLoadedPointer(base))
        return hold(base);
    for (const Expr *proxy : proxiesOf(base))
        if (!file.ast.getLangOpts().CPlusPlus17 && !isMovable(file.sema, proxy->getType()))
            obstacle(base, "keeps what an operator-> returns, which C++14 would have to move");
    const Code object = isDependent(written) || written->isPRValue() || !isRepeatable(written)
                            ? hold(written)
                            : rest(written, Keep::Temporaries);
    const std::string name = fresh("yc_object");
    declareTemporary(name, "yc::impl::arrows<YC_TYPE_OF(" + repeated(object) + ")>", base);
    actions.add(constructIn(name, "{" + object + "}"));
    return "(*" + name + ").pointer()";
}

} // namespace yieldc::cxx
