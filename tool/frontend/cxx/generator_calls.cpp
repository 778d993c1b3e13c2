#include "frontend/cxx/generator_calls.h"

#include "frontend/cxx/syntax.h"

namespace yieldc::cxx {

using namespace clang;

namespace {

const MaterializeTemporaryExpr *temporaryIn(const Expr *argument) {
    for (;;) {
        const auto *member = dyn_cast<MemberExpr>(argument);
        if (!argument->isGLValue() || isa<MaterializeTemporaryExpr>(argument))
            return dyn_cast<MaterializeTemporaryExpr>(argument);
        if (!isa<CastExpr, ParenExpr>(argument) && (member == nullptr || member->isArrow()))
            return nullptr;
        argument = cast<Expr>(*argument->child_begin());
    }
}

// A generator refers to what such a lambda refers to, and not to the lambda.
bool holdsNothing(const Expr *object) {
    const auto *lambda = dyn_cast<LambdaExpr>(asWritten(asWritten(object)->IgnoreParens()));
    return lambda != nullptr && llvm::all_of(lambda->captures(), [](const LambdaCapture &capture) {
               return capture.getCaptureKind() == LCK_ByRef || capture.getCaptureKind() == LCK_This;
           });
}

void collect(File &file, const Expr *value, std::vector<BoundTemporary> &found) {
    const auto *call = dyn_cast<CallExpr>(asWritten(asWritten(value)->IgnoreParens()));
    if (call == nullptr)
        return;
    const bool isCertain = file.catalog.callees(call).any(Routine::Kind::Generator);
    if (!isCertain && !(call->isPRValue() && isGeneratorType(call->getType())))
        return;
    std::vector<const Expr *> operands = argumentsOf(call).vec();
    if (const CallObject object = objectOf(call); object.base != nullptr && !object.isArrow)
        operands.insert(operands.begin(), object.base);
    for (const Expr *operand : operands) {
        collect(file, operand, found);
        // A list or a view refers to a temporary, although it is passed by value.
        const Expr *source = asWritten(operand);
        const bool isView = !isDependent(operand) && operand->isPRValue() &&
                            !hasDestructor(operand->getType()) &&
                            !operand->getType()->isArithmeticType();
        if (isView && isa<CXXStdInitializerListExpr>(initializerOf(operand)))
            found.push_back({operand, operand->getType(), isCertain});
        else if (isView && source->isPRValue() && hasDestructor(source->getType()))
            found.push_back({source, {}, isCertain});
        if (const MaterializeTemporaryExpr *temporary =
                call->isTypeDependent() ? nullptr : temporaryIn(operand)) {
            const Expr *written = asWritten(temporary);
            const bool isItself =
                written->isPRValue() && !isBraced(written) &&
                file.ast.hasSameUnqualifiedType(written->getType(), temporary->getType());
            if (!holdsNothing(temporary))
                found.push_back({operand == temporary ||
                                         temporary->getSourceRange() != operand->getSourceRange()
                                     ? temporary
                                     : operand,
                                 isItself ? QualType() : temporary->getType(), isCertain});
        } else if (const Instances::Temporary *known =
                       call->isTypeDependent() ? file.catalog.instances().temporary(operand)
                                               : nullptr) {
            if (!known->varies)
                found.push_back({operand, known->converted, isCertain});
        }
    }
}

} // namespace

std::vector<BoundTemporary> temporariesOfGenerator(File &file, const CallExpr *call) {
    std::vector<BoundTemporary> found;
    collect(file, call, found);
    return found;
}

void checkKeptGenerator(File &file, const Expr *value) {
    std::vector<BoundTemporary> found;
    if (value != nullptr && !isDependent(value))
        collect(file, value, found);
    for (const BoundTemporary &each : found) {
        const Location location = toModel(each.value->getBeginLoc());
        if (each.isCertain)
            file.diagnostics.error(
                location, "this temporary would die before the generator that refers to it "
                          "runs; give it a variable, or take the parameter by value");
        else
            file.diagnostics.warning(
                location, "this temporary dies before the generator runs, which may refer to "
                          "it; give it a variable, or take the parameter by value");
    }
}

} // namespace yieldc::cxx
