// The part of Variables for those that a range-for or a switch declares by itself.
#include "cxx/ast/spelling.h"
#include "cxx/ast/syntax.h"
#include "cxx/read/generator_calls.h"
#include "cxx/rewrite/variables.h"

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
    const Names names = namesFor("range");
    name = "(*" + names.slot + ")";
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
        Code type;
        if (const auto arguments =
                call != nullptr ? splitter.localGenerator(call, type) : std::nullopt) {
            splitter.run("YC_CONSTRUCT(" + names.slot + ")" + *arguments + "; ");
            return assemble(splitter, names, {}, type, nullptr, "the generator of a range-for");
        }
        const Filling filling = fill(splitter, declarator, names.slot);
        type = "yc::impl::same<" + filling.deduced + "> &&";
        return assemble(splitter, names, {},
                        filling.source.empty()
                            ? type
                            : "yc::impl::storage_for<" + type + ", " + filling.source + ">",
                        nullptr, "the range of a range-for");
    };
    return label + withSplitter(step_, value, write, extendsAll);
}

Code Variables::declareValue(const std::string &wish, const Expr *value, Code &name) {
    const Names names = namesFor(wish);
    name = "*" + names.slot;
    const Code label = step_.openStop();
    return label + withSplitter(step_, value, [&](Splitter &splitter) {
               const Expr *written = asWritten(value);
               const bool isClass = !isDependent(value) && written->getType()->isRecordType();
               const std::optional<Code> type =
                   isClass ? spell(file_.ast, value->getType()) : splitter.typeOf(written);
               const Code found =
                   splitter.into({names.slot, isClass ? Fit::Exact : Fit::Decayed, {}, !type},
                                 isClass ? value : written, false);
               return assemble(splitter, names, {}, "std::decay_t<" + type.value_or(found) + ">",
                               nullptr, "the value of a switch");
           });
}

Code Variables::declareIterator(const std::string &wish, const Code &value, Code &name) {
    const Names names = namesFor(wish);
    name = "*" + names.slot;
    const Code label = step_.openStop();
    Splitter splitter(step_, false);
    splitter.buildFrom({names.slot}, value);
    return label + assemble(splitter, names, {}, "std::decay_t<decltype(" + value + ")>", nullptr,
                            "an iterator of a range-for", step_.onStack ? "" : "scalar");
}

Code Variables::declareLoopVariable(const CXXForRangeStmt *loop, const Code &element) {
    const Declarator declarator =
        declaratorsOf(file_.text, loop->getLoopVarStmt(), file_.text.token(loop->getColonLoc()))
            .front();
    const VarDecl *variable = declarator.variable;
    const Names names = namesFor(variable->getNameAsString());
    const Code source = "decltype(" + element + ")";
    Code deduced = deducedFrom(declarator, source);
    if (declarator.placeholder == Placeholder::Template)
        deduced = "decltype(" + repeated(file_.text.code(declarator.placeholderTokens)) + "(" +
                  element + "))";
    const Code label = step_.openStop();
    Splitter splitter(step_, false);
    if (variable->getType()->isArrayType())
        splitter.run("YC_BUILD(" + names.slot + ")(yc::impl::copy_of<" + names.type + ">(" +
                     element + ")); ");
    else
        splitter.buildFrom(
            {names.slot, declarator.placeholder == Placeholder::Auto ? Fit::Exact : Fit::Unknown},
            element);
    const Code type = asTypedef(file_.text, declarator,
                                typeSpecifiers(file_.text, declarator, deduced), names.type);
    return label + assemble(splitter, names, repeated(type),
                            "yc::impl::storage_for<" + names.type + ", " + source + ">",
                            &declarator, describe(variable));
}

} // namespace yieldc::cxx
