// The part of Variables for those that a range-for or a switch declares by itself.
#include "cxx/ast/spelling.h"
#include "cxx/ast/syntax.h"
#include "cxx/read/generator_calls.h"
#include "cxx/rewrite/variables.h"
#include "cxx/split/calls.h"

namespace yieldc::cxx {

using namespace clang;

namespace {

using Fit = Destination::Fit;
using Placeholder = Declarator::Placeholder;
using Style = Declarator::Style;

} // namespace

Code Variables::declareRange(const CXXForRangeStmt *loop, Code &name) {
    const Expr *value = loop->getRangeInit();
    if (isStable(file_.ast, value) && !isBraced(value) &&
        (value->isGLValue() || isDependent(value)) && isRepeatable(value)) {
        name = "(" + repeated(file_.text.code(value)) + ")";
        return {};
    }
    SlotVariable range = hiddenSlot("yc_range", "the range of a range-for");
    name = "(*" + range.slot + ")";
    const CallExpr *call = rangeCall(loop);
    Declarator declarator;
    declarator.variable = cast<VarDecl>(loop->getRangeStmt()->getSingleDecl());
    declarator.style = Style::Copy;
    declarator.placeholder = Placeholder::Auto;
    declarator.isReference = declarator.isForwarding = true;

    const Code label = step_.openStop();
    const bool extendsAll = makesGenerator(file_, value);
    const auto write = [&](Splitter &splitter) {
        // A generator may refer to its arguments, so they last as long as the loop.
        splitter.extendsAll = extendsAll;
        if (const auto arguments =
                call != nullptr ? localGenerator(splitter, call, range.type) : std::nullopt) {
            splitter.actions.add(constructIn(range.slot, *arguments));
            range.purpose = "the generator of a range-for";
            return assemble(splitter, range);
        }
        const Filling filling = fill(splitter, declarator, range.slot);
        range.type = "yc::impl::same<" + filling.deduced + "> &&";
        if (!filling.source.empty())
            range.type = "yc::impl::storage_for<" + range.type + ", " + filling.source + ">";
        return assemble(splitter, range);
    };
    return label + withSplitter(step_, value, write, extendsAll);
}

Code Variables::declareAwaitedGenerator(const CXXForRangeStmt *loop, const Expr *value,
                                        Code &name) {
    SlotVariable range = hiddenSlot("yc_range", "the generator of a range-for");
    name = "(*" + range.slot + ")";
    const CallExpr *call = rangeCall(loop);
    const Code label = step_.openStop();
    const auto write = [&](Splitter &splitter) {
        splitter.extendsAll = true;
        if (const auto arguments =
                call != nullptr ? localGenerator(splitter, call, range.type) : std::nullopt) {
            splitter.actions.add(constructIn(range.slot, *arguments));
        } else {
            const std::optional<Code> type = splitter.typeOf(value);
            const Code found =
                splitter.into({.name = range.slot, .wantsType = !type}, value, Keep::Temporaries);
            range.type = type.value_or(found);
        }
        return assemble(splitter, range);
    };
    return label + withSplitter(step_, value, write, /*mustSplit=*/true);
}

Code Variables::declareValue(const std::string &wish, const Expr *value, Code &name) {
    SlotVariable hidden = hiddenSlot(wish, "the value of a switch");
    name = "*" + hidden.slot;
    const Code label = step_.openStop();
    return label + withSplitter(step_, value, [&](Splitter &splitter) {
               const Expr *written = asWritten(value);
               const bool isClass = !isDependent(value) && written->getType()->isRecordType();
               const std::optional<Code> type =
                   isClass ? spell(file_.ast, value->getType()) : splitter.typeOf(written);
               const Code found = splitter.into({.name = hidden.slot,
                                                 .fit = isClass ? Fit::Exact : Fit::Decayed,
                                                 .wantsType = !type},
                                                isClass ? value : written, Keep::Nothing);
               hidden.type = "std::decay_t<" + type.value_or(found) + ">";
               return assemble(splitter, hidden);
           });
}

Code Variables::declareIterator(const std::string &wish, const Code &value, Code &name) {
    const std::string iterator = step_.names.fresh(wish);
    name = iterator;
    const Code label = step_.openStop();
    Splitter splitter(step_, Splitter::Strategy::Split);
    splitter.buildFrom({slotOf(iterator)}, value);
    return label + assemble(splitter, {.name = iterator,
                                       .slot = slotOf(iterator),
                                       .typeAlias = typeAliasOf(iterator),
                                       .purpose = "an iterator of a range-for",
                                       .type = "std::decay_t<decltype(" + value + ")>",
                                       .isIterator = true});
}

Code Variables::declareLoopVariable(const CXXForRangeStmt *loop, const Code &element) {
    const Declarator declarator =
        declaratorsOf(file_.text, loop->getLoopVarStmt(), file_.text.token(loop->getColonLoc()))
            .front();
    const VarDecl *variable = declarator.variable;
    SlotVariable slot = slotFor(declarator);
    const Code source = "decltype(" + element + ")";
    Code deduced = deducedFrom(declarator, source);
    if (declarator.placeholder == Placeholder::Template)
        deduced = "decltype(" + repeated(file_.text.code(declarator.placeholderTokens)) + "(" +
                  element + "))";
    const Code label = step_.openStop();
    Splitter splitter(step_, Splitter::Strategy::Split);
    const Expr *value =
        variable->hasInit() && !isGeneric(variable) ? asWritten(variable->getInit()) : nullptr;
    const bool isSameType =
        value != nullptr && file_.ast.hasSameUnqualifiedType(
                                value->getType(), variable->getType().getNonReferenceType());
    if (variable->getType()->isArrayType())
        splitter.actions.add(
            copyInto(slot.slot, "(yc::impl::copy_of<" + slot.typeAlias + ">(" + element + "))"));
    else
        splitter.buildFrom({slot.slot, isSameType || declarator.placeholder == Placeholder::Auto
                                           ? Fit::Exact
                                           : Fit::Unknown},
                           element);
    slot.type = typeName(splitter, declarator, typeSpecifiers(file_.text, declarator, deduced));
    if (mayBeReference(declarator) && !(isSameType && value->isGLValue()))
        slot.storedType = "yc::impl::storage_for<" + slot.typeAlias + ", " + source + ">";
    const Code definition = assemble(splitter, slot);
    return label + definition + cleanupOf(variable);
}

} // namespace yieldc::cxx
