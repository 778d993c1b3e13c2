// The part of the Splitter that builds an object whose type depends on a template parameter.
//
// In `T value = fetch();` Clang has not said whether the result is a T or converts to one. So the
// output leaves that to the compiler, through a *stage*; see <yieldc/cxx/dependent.hpp>. In
// `Pair<T> pair{make(), wait()};` it has not matched the braces with members. That comes from the
// instantiations if they are in sight, and otherwise from the class template's own text.
#include "cxx/ast/dependent.h"
#include "cxx/ast/spelling.h"
#include "cxx/ast/syntax.h"
#include "cxx/rewrite/splitter.h"

namespace yieldc::cxx {

using namespace clang;

namespace {

constexpr const char *elementPurpose = "an element that is built before its whole";

} // namespace

// Whether statements build the value, or it has to last, in a type that may be the destination's.
bool Splitter::needsStaging(const Destination &destination, const Expr *expression, Keep keep) {
    if (keepsWhole_ || held_.contains(expression) || !hasType(expression) ||
        !destination.directInitializer.empty() ||
        (destination.fit != Destination::Fit::Unknown &&
         destination.fit != Destination::Fit::Result))
        return false;
    const Expr *core = initializerOf(expression);
    if (file_.catalog.isSuspension(core))
        return markerOf(core) == Marker::None;
    const auto operation = demands_.sequencing(core);
    const bool isBuilt = isa<ConditionalOperator>(core) ||
                         (operation && operation->kind == BO_Comma) ||
                         isBuiltByElement(core, keep) || isBuiltAsWritten(core, keep);
    const bool mayBeObject =
        isDependent(core) ? !isStable(file_.ast, core) && !isa<CXXDependentScopeMemberExpr>(core)
                          : core->isPRValue() && core->getType()->isRecordType();
    return (isBuilt && needs(core, keep)) || (keep == Keep::Temporaries && mayBeObject);
}

// The compiler chooses: straight into the destination, or into a temporary that is then converted.
// That conversion is a statement of its own, so the value's temporaries have to last.
void Splitter::buildStaged(const Destination &destination, const Expr *expression) {
    const std::string temporary = fresh("yc_value");
    const std::string stage = fresh("yc_stage");
    const std::string type = fresh("yc_staged");
    stages_ += "auto " + stage + " = yc::impl::staging<" + type + ">(" + temporary + ", " +
               destination.name + "); ";
    step_.beginParts(temporary);
    step_.beginParts(destination.name);
    const std::optional<Code> written = typeOf(expression);
    const Code found =
        into({.name = stage,
              .wantsType = !written,
              .mayBeVoid = (destination.mayBeVoid || destination.fit == Destination::Fit::Result) &&
                           isDependent(expression),
              .type = written.value_or(Code())},
             expression, Keep::Temporaries);
    declareAlias(type, written.value_or(found));
    declareTemporary(temporary,
                     destination.type.empty()
                         ? type
                         : "yc::impl::unless_same<" + type + ", " + destination.type + ">",
                     expression);
    run("YC_UNSTAGE(" + stage + "); ");
}

// Gives false unless these are braces whose elements can, and need to, be built one by one.
bool Splitter::buildDependent(const Destination &destination, const Expr *expression, Keep keep) {
    const InitListExpr *list = bracesOf(expression);
    const auto *named = dyn_cast<CXXUnresolvedConstructExpr>(expression);
    if (list == expression)
        listTypes_[list] = destination.declared;
    if (list == nullptr || !isDependent(expression) || !needs(list, keep) ||
        (named != nullptr && destination.fit != Destination::Fit::Exact &&
         destination.fit != Destination::Fit::Decayed))
        return false;
    if (isBuiltByElement(list, keep)) {
        std::vector<std::string> parts;
        step_.beginParts(destination.name);
        buildSeenElements("(*" + destination.name + ")", list, parts);
        for (const std::string &part : parts)
            run(part + ".set_built(false); ");
        run(destination.name + ".set_built(); ");
        return true;
    }
    const QualType type = named != nullptr ? named->getTypeAsWritten() : destination.declared;
    const std::vector<Element> elements =
        elementsToBuild(type, named != nullptr ? Code() : destination.type, list, keep);
    if (elements.empty())
        return false;
    if (isClassTemplate(type))
        claim("primary_template", "false", "*" + destination.name);
    buildElements(destination.name, elements);
    return true;
}

std::vector<Element> Splitter::elementsToBuild(QualType type, const Code &name,
                                               const InitListExpr *list, Keep keep) {
    // Instantiations that are in sight would have shown any objects among the elements.
    if (list == nullptr || !needs(list, keep) ||
        (!file_.isHeader && !file_.catalog.instances().hasObject(list)))
        return {};
    return writtenElements(file_.ast, type, name, list);
}

bool Splitter::isBuiltAsWritten(const Expr *expression, Keep keep) {
    const auto *named = dyn_cast<CXXUnresolvedConstructExpr>(expression);
    return named != nullptr &&
           !elementsToBuild(named->getTypeAsWritten(), {}, bracesOf(named), keep).empty();
}

void Splitter::buildElements(const std::string &whole, const std::vector<Element> &elements) {
    std::vector<std::string> names;
    step_.beginParts(whole);
    for (const Element &element : elements) {
        const std::string name = names.emplace_back(fresh("yc_element"));
        run(name + ".aim_at((*" + whole + ")" + element.access + "); ");
        if (element.value == nullptr)
            initialize(copyInto(name, "{}"));
        else
            into({.name = name,
                  .fit = isa<StringLiteral>(element.value) ? Destination::Fit::Class
                                                           : Destination::Fit::Unknown,
                  .type = element.type,
                  .declared = element.declared},
                 element.value, Keep::Temporaries);
        declare(step_.declareSlot(SlotKind::Element, element.type, name, {name, elementPurpose}));
    }
    for (const std::string &name : names)
        run(name + ".set_built(false); ");
    run(whole + ".set_built(); ");
    hasTemporaries_ = true;
}

// The same by what the instantiations show. Only the whole, which is declared later, has the types.
void Splitter::buildSeenElements(const Code &whole, const InitListExpr *list,
                                 std::vector<std::string> &parts) {
    const std::vector<std::string> &elements = *file_.catalog.instances().elements(list);
    for (unsigned i = 0; i < elements.size(); ++i) {
        const Code element = whole + elements[i];
        const Expr *value = i < list->getNumInits() ? list->getInit(i) : nullptr;
        if (value != nullptr && isa<InitListExpr>(value) &&
            isBuiltByElement(value, Keep::Temporaries)) {
            buildSeenElements(element, cast<InitListExpr>(value), parts);
            continue;
        }
        const Instances::OperandUsage *usage =
            value != nullptr ? file_.catalog.instances().usage(value) : nullptr;
        if (const std::optional<Code> type = usage != nullptr && !usage->isConverted &&
                                                     hasType(value) &&
                                                     !isa<StringLiteral>(value->IgnoreParens())
                                                 ? typeOf(value)
                                                 : std::nullopt) {
            const std::string part = fresh("yc_element");
            run(part + ".aim_at(" + element + "); ");
            into({part}, value, Keep::Temporaries);
            declare(step_.declareSlot(SlotKind::Element, *type, part, {part, elementPurpose}));
            parts.push_back(part);
            continue;
        }
        const std::string part = fresh("yc_element");
        const std::string stage = fresh("yc_stage");
        stages_ +=
            "auto " + stage + " = yc::impl::staging_element(" + part + ", " + element + "); ";
        if (value == nullptr)
            initialize(copyInto(stage, "{}"));
        else
            into({stage,
                  isa<StringLiteral>(value) ? Destination::Fit::Class : Destination::Fit::Unknown},
                 value, Keep::Temporaries);
        declare(step_.declareSlot(SlotKind::Tracked, "yc::impl::any_part", part,
                                  {part, elementPurpose}));
        parts.push_back(part);
    }
    hasTemporaries_ = true;
}

Code Splitter::intoVariable(const Destination &destination, const Expr *value, bool isReference) {
    const Extension extension = extensionOf(file_.ast, destination.declared, isReference, value);
    for (const Expr *operand : extension.operands)
        demands_.extend(operand);
    const Code type = into(destination, value, keepForVariable());
    if (extension.hasCast || extension.braceDepth > 0)
        claimExtension(destination.name, value, extension);
    return type;
}

// The subject is the initialiser, with the operands that have slots of their own left out.
void Splitter::claimExtension(const std::string &slot, const Expr *value,
                              const Extension &extension) {
    const std::string object = "decltype(*" + slot + ")";
    const Code proof = extension.hasCast || !extension.operands.empty()
                           ? "false"
                           : "!yc::impl::may_keep_temporaries<" + object + ", " +
                                 (extension.braceDepth > 1 ? "true" : "false") + ">::value";
    if (!isRepeatable(value)) {
        claim("no_references", proof, "*" + slot);
        return;
    }
    std::vector<TokenEdit> edits;
    for (const Expr *operand : extension.operands)
        if (const Range range = file_.text.range(operand);
            edits.empty() || !edits.back().range.contains(range.begin))
            edits.push_back(
                {range, "std::declval<YC_TYPE_OF(" + file_.text.code(operand) + ")>()"});
    const Code text = file_.text.spliced(file_.text.range(value), std::move(edits));
    claim("nothing_extended", proof,
          isBraced(value) ? "yc::impl::plain<" + object + ">" + text : text);
}

Code Splitter::holdList(const Expr *braces, bool isExtended, QualType element) {
    braces = initializerOf(braces);
    const std::string name = fresh("yc_list");
    if (!isRepeatable(braces))
        obstacle(braces, "keeps a list with a lambda in it across a suspension");
    const Code array = "typename decltype(yc::impl::backing_array" +
                       (element.isNull() ? Code() : "<" + spelled(element, braces) + ">") + "(" +
                       repeated(file_.text.code(braces)) + "))::type";
    into({.name = name,
          .fit = Destination::Fit::Unknown,
          .type = array,
          .declared = file_.ast.getIncompleteArrayType(
              element.isNull() ? file_.ast.DependentTy : element, ArraySizeModifier::Normal, 0)},
         braces, Keep::Temporaries);
    declareTemporary(name, array, braces, isExtended);
    return "yc::impl::list_over(*" + name + ")";
}

} // namespace yieldc::cxx
