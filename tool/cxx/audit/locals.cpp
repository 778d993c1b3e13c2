#include "cxx/audit/locals.h"

#include "cxx/ast/forms.h"
#include "cxx/ast/syntax.h"
#include "model/diagnostic.h"

#include <clang/AST/Attr.h>
#include <llvm/ADT/StringMap.h>

#include <deque>

namespace yieldc::cxx::audit {

using namespace clang;

namespace {

// The variable that an expression is a part of, or points into.
const ValueDecl *variableUnder(const Expr *value, bool isAddress) {
    value = value->IgnoreParens();
    if (const auto *conversion = dyn_cast<ImplicitCastExpr>(value)) {
        if (conversion->getCastKind() == CK_ArrayToPointerDecay)
            return variableUnder(conversion->getSubExpr(), /*isAddress=*/false);
        return llvm::is_contained({CK_NoOp, CK_BitCast, CK_DerivedToBase},
                                  conversion->getCastKind())
                   ? variableUnder(conversion->getSubExpr(), isAddress)
                   : nullptr;
    }
    if (const auto *unary = dyn_cast<UnaryOperator>(value); isAddress)
        return unary != nullptr && unary->getOpcode() == UO_AddrOf
                   ? variableUnder(unary->getSubExpr(), /*isAddress=*/false)
                   : nullptr;
    if (const auto *member = dyn_cast<MemberExpr>(value))
        return member->getMemberDecl()->getType()->isReferenceType()
                   ? nullptr
                   : variableUnder(member->getBase(), member->isArrow());
    if (const auto *element = dyn_cast<ArraySubscriptExpr>(value))
        return variableUnder(element->getBase(), /*isAddress=*/true);
    const auto *name = dyn_cast<DeclRefExpr>(value);
    return name != nullptr && !name->getDecl()->getType()->isReferenceType() ? name->getDecl()
                                                                             : nullptr;
}

// Each step may declare a constant anew.
bool isConstant(const VarDecl *variable) {
    return variable->isConstexpr() ||
           (variable->getType().isConstQualified() && variable->hasInit() &&
            (variable->getInit()->isValueDependent() || variable->getType()->isDependentType() ||
             variable->isUsableInConstantExpressions(variable->getASTContext())));
}

} // namespace

Index declarationOf(const EditedText &text, const PrintedBody &printed, const VarDecl *variable) {
    const Index name = text.token(variable->getLocation());
    const Index statement = printed.find(name).statement;
    // Structured bindings are declared again after their slot, but with other specifiers.
    return isa<DecompositionDecl>(variable) && printed.find(name - 1).statement != statement
               ? none
               : statement;
}

VariableSlots findVariableSlots(const EditedText &text, const PrintedBody &printed,
                                const FunctionDecl *function) {
    llvm::StringMap<std::deque<const PrintedSlot *>> unpaired;
    for (const PrintedSlot &slot : printed.slots)
        if (const StringRef name = slot.name; slot.end != none)
            unpaired[name.starts_with("yc_bound") || name.starts_with("yc_slot_yc_union") ? ""
                                                                                          : name]
                .push_back(&slot);
    VariableSlots slots;
    forEachEvaluated(function->getBody(), [&](const Stmt *statement) {
        const auto *declaration = dyn_cast<DeclStmt>(statement);
        if (declaration == nullptr)
            return;
        for (const Decl *each : declaration->decls()) {
            const auto *variable = dyn_cast<VarDecl>(each);
            const Index token = text.token(each->getLocation());
            if (variable == nullptr || token == none ||
                declarationOf(text, printed, variable) != none)
                continue;
            auto &named = unpaired[variable->getIdentifier() == nullptr
                                       ? ""
                                       : "yc_slot_" + variable->getNameAsString()];
            if (!named.empty()) {
                slots[token] = named.front();
                named.pop_front();
            }
        }
    });
    return slots;
}

// It knows only the plain ways in which an address is stored, and so never objects in vain.
Locals::Locals(Comparison &comparison, const VariableSlots &slots)
    : comparison_(comparison), slots_(slots) {
    forEachEvaluated(comparison.function->getBody(), [&](const Stmt *part) {
        if (const auto *name = dyn_cast<DeclRefExpr>(part)) {
            noteMention(name);
        } else if (const auto *assignment = dyn_cast<BinaryOperator>(part)) {
            if (assignment->getOpcode() == BO_Assign)
                noteAddress(assignment->getRHS());
        } else if (const auto *loop = dyn_cast<DoStmt>(part)) {
            if (comparison.formOf(loop->getCond()->IgnoreImplicit()) == Form::Kind::Deferral)
                forEachEvaluated(loop->getBody(), [&](const Stmt *each) {
                    if (const auto *used = dyn_cast<DeclRefExpr>(each))
                        deferred_.insert(used->getDecl());
                });
        } else if (isa<DeclStmt, LambdaExpr, InitListExpr>(part) ||
                   comparison.formOf(part) == Form::Kind::Call) {
            for (const Stmt *value : evaluatedChildren(part))
                noteAddress(cast<Expr>(value));
        } else if (const CallExpr *awaited = awaitedCall(part)) {
            for (const Expr *value : awaited->arguments())
                noteAddress(value);
        }
    });
}

void Locals::noteAddress(const Expr *value) {
    if (const auto *full = dyn_cast<FullExpr>(value))
        value = full->getSubExpr();
    if (!isDependent(value) && comparison_.flow().evaluates(value->IgnoreParens()))
        kept_.insert(variableUnder(value, value->isPRValue()));
}

// As with `x + wait()`, where Clang's graph reads `x` first.
void Locals::noteMention(const DeclRefExpr *name) {
    const PrintedBody &printed = comparison_.printed;
    const Index statement = comparison_.statementOf(name);
    const auto next = llvm::lower_bound(printed.suspending, statement);
    if (statement != none && next != printed.suspending.begin() &&
        comparison_.flow().evaluates(name) &&
        printed.statements[*std::prev(next)].token > comparison_.text.token(name->getLocation()))
        delayed_.insert(name->getDecl());
}

void Locals::check(const VarDecl *variable, Range scope) {
    using Storage = PrintedSlot::Storage;
    if (!variable->hasLocalStorage() || scope.begin == none || isConstant(variable))
        return;
    const SourceLocation location = variable->getLocation();
    const std::string name = variable->getIdentifier() == nullptr
                                 ? "a local without a name"
                                 : inQuotes(variable->getNameAsString());
    const PrintedSlot *slot = slots_.lookup(scope.begin);
    if (slot != nullptr) {
        comparison_.checkNotEarly(*slot, scope, location, name);
        if (!variable->getType()->isDependentType() && hasDestructor(variable->getType()))
            comparison_.checkNotLate(*slot, scope, location, name);
    }
    Storage storage = slot != nullptr ? slot->storage : Storage::Scratch;
    // The slots for scalars lie in the frame if the type turns out to be none.
    if (storage != Storage::Scratch &&
        (!variable->getType()->isScalarType() || variable->getType()->isDependentType()))
        storage = Storage::Frame;
    const bool isKept = kept_.contains(variable) || variable->hasAttr<CleanupAttr>();
    if (storage == Storage::Frame || (storage == Storage::Saved && !isKept))
        return;

    const auto followsDeclaration = [&](const Stmt *call) {
        const Index token = anchorOf(comparison_.text, cast<Expr>(call));
        const Range value =
            variable->hasInit() ? comparison_.text.range(variable->getInit()) : Range();
        return scope.contains(token) && !value.contains(token);
    };
    using Need = SourceFlow::Need;
    const Need need = isKept || deferred_.contains(variable) ? Need::ToItsEnd : Need::WhereUsed;
    if (delayed_.contains(variable) ||
        comparison_.flow().suspensionAcross(variable, need, followsDeclaration) != nullptr)
        comparison_.disagree(location, storage == Storage::Saved
                                           ? name + " would move, though its address is kept"
                                           : name + " would be lost at a suspension");
}

} // namespace yieldc::cxx::audit
