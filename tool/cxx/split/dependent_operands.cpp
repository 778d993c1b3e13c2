#include "cxx/split/dependent_operands.h"

#include "cxx/ast/bit_fields.h"
#include "cxx/ast/common_types.h"
#include "cxx/ast/spelling.h"
#include "cxx/ast/syntax.h"
#include "cxx/split/operand_order.h"

namespace yieldc::cxx {

using namespace clang;

namespace {

// What every instantiation converts the operand to, or binds it as.
std::optional<Code> convertedType(const Body &body, const Expr *operand) {
    const Instances &instances = body.file.catalog.instances();
    const QualType converted = instances.temporary(operand)->converted;
    const ArrayRef<Instances::Copy> copies = instances.copiesOfOperand(operand);
    const QualType type =
        copies.empty() ? converted : commonType(body.file.sema, body.routine.function, copies);
    return type.isNull()
               ? std::nullopt
               : spell(body.file.ast, converted.isConstQualified() ? type.withConst() : type);
}

// Takes no room where the parameter needs no temporary. `value` can be evaluated twice.
Code holdConversion(Splitter &splitter, const Code &parameter, const Expr *operand,
                    const Code &value) {
    const std::string name = splitter.fresh("yc_converted");
    splitter.declareTemporary(
        name, "yc::impl::conversion<" + parameter + ", YC_TYPE_OF(" + repeated(value) + ")>",
        operand);
    splitter.actions.add(action::Convert{action::Convert::Into::SlotIfAny, name, repeated(value)});
    return "yc::impl::converted_or(" + name + ", " + value + ")";
}

} // namespace

Code holdPossibleTemporary(Splitter &splitter, const Expr *operand, const Expr *user) {
    const File &file = splitter.file;
    if (isa<PackExpansionExpr>(operand)) {
        splitter.obstacle(operand, "keeps the temporaries of a pack across a suspension");
        return {};
    }
    if (isCopiedArgument(file.ast, operand, user))
        return splitter.holdAs(operand->getType(), operand);
    const Instances::Temporary *known = file.catalog.instances().temporary(operand);
    const bool isExtended = splitter.demands.isExtended(operand, user);
    const Lasts lasts = isExtended ? Lasts::Variable : Lasts::Expression;
    if (known == nullptr || known->converted.isNull())
        return valueIn(splitter.holdValue(operand, lasts));
    const std::optional<Code> type = convertedType(splitter.body, operand);
    if (!type || (isExtended && hasType(operand) && isDependent(operand))) {
        splitter.obstacle(operand,
                          "keeps a temporary across a suspension that only an instantiation shows");
        return {};
    }
    if (hasType(operand) && isDependent(operand) &&
        !isAlwaysBitField(file.catalog.instances(), operand))
        return holdConversion(splitter, "yc::impl::same<" + *type + "> &&", operand,
                              splitter.hold(operand));
    return holdAsConverted(splitter, operand, *type, lasts);
}

Code holdAsConverted(Splitter &splitter, const Expr *operand, const Code &type, Lasts lasts) {
    const std::string name = splitter.fresh("yc_value");
    splitter.into({.name = name, .fit = Destination::Fit::Unknown, .type = type}, operand,
                  Keep::Temporaries);
    splitter.declareTemporary(name, type, operand, lasts);
    return valueIn(name);
}

void holdDiscarded(Splitter &splitter, const Expr *expression) {
    const std::string name = splitter.fresh("yc_value");
    const std::optional<Code> type = splitter.typeOf(expression);
    const bool mayBeVoid =
        splitter.file.isHeader
            ? !isa<CXXUnresolvedConstructExpr>(expression->IgnoreParens())
            : llvm::any_of(splitter.file.catalog.instances().callsFrom(expression),
                           [](const Expr *each) { return each->getType()->isVoidType(); });
    const Code found = splitter.into({.name = name, .wantsType = !type, .mayBeVoid = mayBeVoid},
                                     expression, Keep::Temporaries);
    splitter.declareTemporary(name, type.value_or(found), expression);
}

// The type of a function object shows its parameters, unless it has several signatures.
Code rebuildCallOfObject(Splitter &splitter, const CallExpr *call, Code &proof) {
    const EditedText &text = splitter.file.text;
    const Code callee = "YC_TYPE_OF(" + repeated(text.code(call->getCallee())) + ")";
    std::vector<TokenEdit> edits;
    if (splitter.demands.of(call).suspends && isDependent(call))
        edits.push_back(
            {text.range(call->getCallee()), finishInOrder(splitter, call->getCallee(), call)});
    bool isCovered = true;
    for (const auto &[index, argument] : llvm::enumerate(call->arguments())) {
        const bool isHeld = splitter.demands.mayBeTemporary(argument, call);
        const auto *name = dyn_cast<DeclRefExpr>(argument);
        Code value = isHeld ? valueIn(splitter.holdValue(argument))
                            : splitter.rest(argument, Keep::Temporaries);
        if (isHeld || isa<StringLiteral>(argument) ||
            (name != nullptr && !isa<EnumConstantDecl, NonTypeTemplateParmDecl>(name->getDecl()) &&
             isDependent(argument)))
            value = holdConversion(splitter,
                                   "yc::impl::parameter_of_object<" + callee + ", " +
                                       std::to_string(index) + ">",
                                   argument, value);
        else
            isCovered = false;
        edits.push_back({text.range(argument), value});
    }
    if (isCovered)
        proof =
            "yc::impl::takes<" + callee + ", " + std::to_string(call->getNumArgs()) + ">::value";
    return text.spliced(text.range(call), std::move(edits));
}

} // namespace yieldc::cxx
