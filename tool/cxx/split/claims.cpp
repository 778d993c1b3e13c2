#include "cxx/split/claims.h"

#include "cxx/ast/dependent.h"
#include "cxx/ast/extended_temporaries.h"
#include "cxx/ast/syntax.h"

namespace yieldc::cxx {

using namespace clang;

namespace {

// The subject is the initialiser, with the operands that have slots of their own left out.
void claimExtension(Splitter &splitter, const std::string &slot, const Expr *value,
                    const Extension &extension) {
    const EditedText &text = splitter.file.text;
    const std::string object = "decltype(*" + slot + ")";
    const Code proof = extension.hasCast || !extension.operands.empty()
                           ? "false"
                           : "!yc::impl::may_keep_temporaries<" + object + ", " +
                                 (extension.braceDepth > 1 ? "true" : "false") + ">::value";
    if (!isRepeatable(value)) {
        claim(splitter, "no_references", proof, "*" + slot);
        return;
    }
    std::vector<TokenEdit> edits;
    for (const Extension::Operand &operand : extension.operands)
        if (const Range range = text.range(operand.value);
            edits.empty() || !edits.back().range.contains(range.begin))
            edits.push_back(
                {range, "std::declval<YC_TYPE_OF(" + text.code(operand.value) + ")>()"});
    const Code subject = text.spliced(text.range(value), std::move(edits));
    claim(splitter, "nothing_extended", proof,
          isBraced(value) ? "yc::impl::plain<" + object + ">" + subject : subject);
}

// `auto &r = make().member;` keeps the temporary alive unless that member is a reference.
Code isReachedByReference(const EditedText &text, const Extension::Operand &operand) {
    Code condition;
    for (const Expr *member : operand.members)
        if (isRepeatable(member))
            condition += (condition.empty() ? "" : " || ") +
                         ("YC_IS_REFERENCE(" + repeated(text.code(member)) + ")");
    return condition;
}

} // namespace

void claim(Splitter &splitter, const std::string &what, const Code &proof, const Code &subject) {
    if (splitter.file.isHeader)
        splitter.actions.add(action::Claim{what, proof, subject});
}

Code proofOfScalars(const Splitter &splitter, const Expr *operation) {
    const auto *overloaded = dyn_cast<CXXOperatorCallExpr>(operation);
    const bool isCall = isa<CallExpr>(operation) && overloaded == nullptr;
    if ((isCall && !convertsNothing(operation)) || isa<CXXNewExpr, CXXFoldExpr>(operation))
        return "false";
    std::vector<Code> types;
    const OrderedOperands operands = operandsOf(operation);
    for (const Expr *operand : llvm::drop_begin(operands.all, isCall ? 1 : 0)) {
        const std::optional<Code> type = hasType(operand) && !isa<PackExpansionExpr>(operand)
                                             ? splitter.typeOf(operand)
                                             : std::nullopt;
        if (!type)
            return "false";
        types.push_back(*type);
    }
    if (isCall)
        return "yc::impl::are_fundamental<" + withCommas(types) + ">::value";
    const auto *unary = dyn_cast<UnaryOperator>(operation);
    if (types.size() == 1 &&
        (unary != nullptr ? unary->getOpcode() == UO_Deref
                          : overloaded != nullptr && overloaded->getOperator() == OO_Star))
        return "yc::impl::is_pointer_like<" + types.front() + ">::value";
    if (isa<ExplicitCastExpr, CXXUnresolvedConstructExpr>(operation))
        types.push_back(splitter.typeOf(operation).value_or("yc::impl::untyped_initializer"));
    return "yc::impl::are_scalars<" + withCommas(types) + ">::value";
}

void claimBuiltIn(Splitter &splitter, const Expr *operation) {
    const auto isVoid = [](const Expr *each) {
        return !isDependent(each) && each->getType()->isVoidType();
    };
    if (isDependent(operation) && isRepeatable(operation) &&
        llvm::none_of(operandsOf(operation).all, isVoid))
        claim(splitter, "built_in", proofOfScalars(splitter, operation),
              splitter.file.text.code(operation));
}

Code intoVariable(Splitter &splitter, const Destination &destination, const Expr *value,
                  bool isReference) {
    const Extension extension =
        extensionOf(splitter.file.ast, destination.declared, isReference, value);
    for (const Extension::Operand &operand : extension.operands) {
        splitter.demands.extend(operand.value);
        splitter.extendedUnless[operand.value] = isReachedByReference(splitter.file.text, operand);
    }
    const Code type = splitter.into(destination, value, splitter.keepForVariable());
    if (extension.hasCast || extension.braceDepth > 0)
        claimExtension(splitter, destination.name, value, extension);
    return type;
}

} // namespace yieldc::cxx
