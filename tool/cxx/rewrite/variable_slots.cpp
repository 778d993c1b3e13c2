// The part of Variables that declares a variable's slot, and fills it from the initialiser.
#include "cxx/ast/spelling.h"
#include "cxx/ast/syntax.h"
#include "cxx/rewrite/action_printer.h"
#include "cxx/rewrite/variables.h"
#include "cxx/split/braces.h"
#include "cxx/split/claims.h"

namespace yieldc::cxx {

using namespace clang;

namespace {

using Fit = Destination::Fit;
using Placeholder = Declarator::Placeholder;
using Style = Declarator::Style;

// As in C++20's `int row[](1, 2, 3)`.
bool isParenthesisedList(const ASTContext &ast, const Expr *initializer) {
    return ast.getLangOpts().CPlusPlus20 &&
           isa<CXXParenListInitExpr, ParenListExpr>(asWritten(initializer));
}

// Whether the braces after a reference's name build an object, and don't just name what it binds
// to.
bool makesTemporary(const File &file, const Expr *initializer) {
    const auto *list = dyn_cast<InitListExpr>(asWritten(initializer));
    if (list == nullptr || !isDependent(list))
        return false;
    if (list->getNumInits() != 1 ||
        isa<PackExpansionExpr, DesignatedInitExpr, InitListExpr>(list->getInit(0)))
        return true;
    const Expr *element = list->getInit(0);
    return file.catalog.instances().temporary(list) != nullptr ||
           isa<CXXUnresolvedConstructExpr>(element) ||
           (!isDependent(element) && element->isPRValue() && element->getType()->isScalarType());
}

// Whether a variable exists at every suspension from its declaration on.
bool runsThrough(const Step &step, const ActionList &initializer) {
    return !initializer.hasSlots() && (step.onStack || !initializer.suspends());
}

bool mentions(const Stmt *root, const VarDecl *variable) {
    return anyWritten(root, [&](const Stmt *part) {
        const auto *name = dyn_cast<DeclRefExpr>(part);
        return name != nullptr && name->getDecl() == variable;
    });
}

} // namespace

Variables::Filling Variables::fill(Splitter &splitter, const Declarator &declarator,
                                   const std::string &slot) {
    const VarDecl *variable = declarator.variable;
    const Expr *value = variable->getInit();
    const bool isGeneric = Variables::isGeneric(variable);
    const bool isAuto = declarator.placeholder == Placeholder::Auto ||
                        declarator.placeholder == Placeholder::DecltypeAuto;
    const bool isReference = declarator.isReference || variable->getType()->isReferenceType() ||
                             (isGeneric && declarator.placeholder == Placeholder::DecltypeAuto);
    Filling filling;
    Destination destination{slot, !isGeneric    ? Fit::Exact
                                  : !isAuto     ? Fit::Unknown
                                  : isReference ? Fit::Exact
                                                : Fit::Decayed};

    if (isGeneric && !isAuto && declarator.style == Style::Copy &&
        (file_.catalog.instances().isExact(value) ||
         (isa<CXXUnresolvedConstructExpr>(initializerOf(value)) &&
          file_.ast.hasSameUnqualifiedType(value->getType(),
                                           variable->getType().getNonReferenceType()))))
        destination.fit = Fit::Exact;
    if (isGeneric && declarator.placeholder == Placeholder::None &&
        !variable->getType()->getBaseElementTypeUnsafe()->isUndeducedAutoType()) {
        destination.declared = variable->getType().getNonReferenceType();
        destination.type = isReference ? "" : spell(file_.ast, destination.declared).value_or("");
    }
    if (declarator.placeholder == Placeholder::Template) {
        const bool isBare = declarator.style == Style::Copy && !isBraced(value);
        const Code arguments = file_.text.code(declarator.initializer);
        const Code made =
            file_.text.code(declarator.placeholderTokens) + (declarator.style == Style::None ? "{}"
                                                             : isBare ? "(" + arguments + ")"
                                                                      : arguments);
        filling.deduced = "decltype(" + repeated(made) + ")";
        if (value != nullptr && !isRepeatable(value)) {
            if (step_.suspendsIn(declarator.initializer))
                splitter.obstacles.push_back({toModel(variable->getLocation()),
                                              "suspends while it deduces a class from a lambda"});
            const std::string maker = step_.names.fresh("yc_make");
            splitter.actions.declare(
                declaration::Maker{maker, made, declaration::Maker::Gives::Copy});
            splitter.buildFrom({slot}, maker + "()");
            return {"decltype(" + maker + "())", {}};
        }
    }
    if (declarator.style == Style::None) {
        splitter.actions.add(constructIn(slot, {}));
        return filling;
    }

    // In `T name(value)`, T may stand for a reference. If that converts, the slot holds the result.
    if (const auto *list = dyn_cast<ParenListExpr>(value);
        list != nullptr && list->getNumExprs() == 1 && !isAuto && mayBeReference(declarator)) {
        const Expr *argument = soleArgument(list);
        const Instances::Temporary *made = file_.catalog.instances().temporary(argument);
        if (hasType(argument) && !isa<PackExpansionExpr>(argument) && isRepeatable(argument))
            filling.source = splitter.typeOf(argument).value_or(Code());
        if (!filling.source.empty() && made != nullptr && made->isExtended &&
            !made->converted.isNull() && !step_.suspendsIn(declarator.initializer)) {
            splitter.actions.add(constructIn(slot, file_.text.code(declarator.initializer)));
            return filling;
        }
    }
    if (const MaterializeTemporaryExpr *temporary = bracedTemporary(variable)) {
        splitter.buildFrom({slot}, splitter.holdConstruction(temporary, declarator.initializer));
        return filling;
    }

    const Expr *source = value; // whose type counts
    if (declarator.style == Style::Direct &&
        (isAuto || (isReference && !makesTemporary(file_, value))))
        source = soleArgument(value);
    // A header can't tell whether these braces bind the variable, or make an object of it.
    if (file_.isHeader && isGeneric && !isAuto && source != value && isBraced(value) &&
        isStable(file_.ast, source) && hasType(source) && !splitter.mayBindToCopy(source)) {
        splitter.buildFrom({slot}, "yc::impl::from_braces<typename decltype(" + slot + ")::type>(" +
                                       file_.text.code(source) + ")");
        return {{}, splitter.typeOf(source).value_or(Code())};
    }
    if (isGeneric && source != value)
        value = source;
    else if (declarator.style == Style::Direct && !isReference &&
             !isa<CXXStdInitializerListExpr>(initializerOf(value)) &&
             (!variable->getType()->isArrayType() || isParenthesisedList(file_.ast, value)))
        destination.directInitializer = declarator.initializer;

    if (isGeneric && isBraced(source) && (isAuto || isInitializerList(variable->getType()))) {
        const Code list = holdList(splitter, source, Lasts::Variable,
                                   isAuto || declarator.placeholder != Placeholder::None
                                       ? QualType()
                                       : elementOf(variable->getType().getNonReferenceType()));
        splitter.buildFrom({slot}, list);
        return {deducedFrom(declarator, "decltype(" + list + ")"), "decltype(" + list + ")"};
    }
    std::optional<Code> type;
    if (isAuto && isBraced(source))
        type = spell(file_.ast, variable->getType().getNonReferenceType().getUnqualifiedType());
    else if (declarator.placeholder == Placeholder::DecltypeAuto && isRepeatable(source))
        type = "decltype(" + repeated(file_.text.code(source)) + ")";
    else if (isAuto || (isGeneric && hasType(source)))
        type = splitter.typeOf(source);
    if (isAuto && !type) {
        destination = {
            .name = slot, .fit = isReference ? Fit::Exact : Fit::Decayed, .wantsType = true};
        value = source;
    }
    const bool mayBeArray =
        isGeneric && isa<DecompositionDecl>(variable) && !isReference &&
        (isStable(file_.ast, value) ||
         llvm::any_of(file_.catalog.instances().copiesOfWhole(value), [](Instances::Copy each) {
             return each.expression->getType()->isArrayType();
         }));
    if (mayBeArray || isa<ArrayInitLoopExpr>(value->IgnoreImplicit())) {
        splitter.actions.add(
            copyInto(slot, "(yc::impl::copy_of<typename decltype(" + slot + ")::type>(" +
                               splitter.rest(asWritten(value), Keep::Nothing) + "))"));
        return {deducedFrom(declarator, type.value_or("void")), {}};
    }
    const Code found = file_.isHeader && (isGeneric || value->isInstantiationDependent())
                           ? intoVariable(splitter, destination, value, isReference)
                           : splitter.into(destination, value, splitter.keepForVariable());
    if (isAuto)
        filling.deduced = deducedFrom(declarator, type.value_or(found));
    if (isGeneric && (isReference || (!isAuto && declarator.style == Style::Copy &&
                                      declarator.placeholder == Placeholder::None)))
        filling.source = type.value_or(isAuto ? found : Code("yc::impl::untyped_initializer"));
    return filling;
}

Variables::SlotVariable Variables::hiddenSlot(const std::string &wish, std::string purpose) {
    return {.slot = step_.names.fresh(wish), .purpose = std::move(purpose)};
}

Variables::SlotVariable Variables::slotFor(const Declarator &declarator) {
    const bool isNamed = !isa<DecompositionDecl>(declarator.variable);
    const std::string name = isNamed ? declarator.variable->getNameAsString() : "";
    return {.name = name,
            .slot = isNamed ? slotOf(name) : step_.names.fresh("yc_bound"),
            .typeAlias = isNamed ? typeAliasOf(name) : step_.names.fresh("yc_bound_type"),
            .purpose = describe(declarator.variable),
            .declarator = &declarator};
}

SlotKind Variables::kindOf(const SlotVariable &variable, const Splitter &splitter) const {
    const Declarator *declarator = variable.declarator;
    if (variable.isIterator && !step_.onStack)
        return SlotKind::Scalar;
    if (declarator != nullptr && isMovableScalar(declarator->variable))
        return isLive(*declarator) ? SlotKind::Scalar : SlotKind::Transient;
    if (declarator != nullptr && isScratch(*declarator))
        return SlotKind::Scratch;
    return runsThrough(step_, splitter.actions) ? SlotKind::InFrame : SlotKind::Tracked;
}

Code Variables::bindName(const SlotVariable &variable) {
    if (!variable.name.empty())
        return "YC_BIND(" + variable.name + "); ";
    const std::string bindings = step_.names.fresh("yc_bindings");
    const Code slot =
        step_.declareSlot(SlotKind::InFrame, "yc::impl::bindings<" + variable.typeAlias + ">",
                          bindings, {bindings, "structured bindings"});
    return slot + "if (" + step_.context + ".fresh()) { " +
           codeOf(constructIn(bindings, "(*" + variable.slot + ")")) + "; } YC_UNUSED auto &" +
           repeated(file_.text.code(variable.declarator->name)) + " = (*" + bindings + ").view(*" +
           variable.slot + "); ";
}

// Puts the declaration together, once the splitter holds the actions that build the object.
// Most variables need only one macro. The others get these parts:
//
//     the slots of the initialiser's temporaries; the variable's own slot; the statements; its name
Code Variables::assemble(Splitter &splitter, const SlotVariable &variable) {
    if (!splitter.obstacles.empty())
        return {};
    ActionList &actions = splitter.actions;
    const Declarator *declarator = variable.declarator;
    const SlotKind kind = kindOf(variable, splitter);
    const FramePart part{variable.name.empty() ? variable.slot : variable.name, variable.purpose};
    const Code alignment =
        declarator != nullptr ? alignmentOf(file_.text, declarator->variable) : Code();
    const bool isImmediate = runsThrough(step_, actions);
    const bool isReference = declarator != nullptr && mayBeReference(*declarator);
    const bool fitsMacro =
        !variable.name.empty() && variable.storedType.empty() && alignment.empty();
    if (declarator != nullptr && !variable.name.empty())
        types_[declarator->variable] = variable.typeAlias;

    if (const std::optional<action::Build> sole = soleBuild(step_, actions);
        fitsMacro && isImmediate && sole && sole->slot == variable.slot &&
        (!isReference || (declarator->variable->getType()->isReferenceType() &&
                          sole->syntax == action::Build::Syntax::Copy))) {
        const char *macro = isReference                                   ? "YC_REFERENCE"
                            : sole->syntax == action::Build::Syntax::Copy ? "YC_LOCAL"
                                                                          : "YC_CONSTRUCT_LOCAL";
        Code code = printDeclarations(step_, actions);
        code += step_.declareLocal(macro, kind, variable.type, part, sole->arguments);
        return code + (isReference ? bindName(variable) : Code()) + step_.dispatch();
    }

    bool needsName = declarator != nullptr || !variable.name.empty();
    if (fitsMacro && !isReference) {
        actions.declare(declaration::Variable{kind, variable.type, part});
        needsName = false;
    } else {
        if (!variable.typeAlias.empty())
            actions.declare(declaration::Alias{variable.typeAlias, variable.type});
        const Code type = variable.typeAlias.empty() ? variable.type : variable.typeAlias;
        actions.declare(declaration::Slot{kind, variable.slot,
                                          variable.storedType.empty() ? type : variable.storedType,
                                          part, alignment});
    }
    Code code = printDeclarations(step_, actions);
    if (needsName && !variable.name.empty() && declarator != nullptr &&
        !declarator->variable->getType()->isReferenceType() &&
        mentions(declarator->variable->getInit(), declarator->variable)) {
        code += bindName(variable);
        needsName = false;
    }
    actions.endTemporaries();
    if (isImmediate) {
        code += "if (" + step_.context + ".fresh()) { " + printActions(step_, actions) + "} ";
    } else {
        code += step_.dispatch() + printActions(step_, actions);
        if (!needsName)
            return code;
        code += step_.openStop(); // a resume from further on must pass the name, but not these
    }
    if (needsName)
        code += bindName(variable);
    return code + step_.dispatch();
}

Code Variables::typeName(Splitter &splitter, const Declarator &declarator, const Code &specifiers) {
    const bool isUnsized =
        declarator.variable->getTypeSourceInfo()->getType()->isIncompleteArrayType();
    const bool hasLambda = hasLambdaIn(declarator.specifiers) || hasLambdaIn(declarator.own);
    if (const std::optional<Code> name = asTypeName(file_.text, declarator, specifiers);
        name && !isUnsized && !hasLambda)
        return repeated(*name);
    std::string name = step_.names.fresh("yc_declared");
    Code declarations = repeated(asTypedef(file_.text, declarator, specifiers, name));
    if (hasLambda)
        name = pinned(name, declarations);
    splitter.actions.declare(declaration::Typedef{declarations});
    return isUnsized ? "yc::impl::sized<" + name + ", " +
                           lengthOf(splitter, declarator.variable, name) + ">"
                     : Code(name);
}

// Of an array that is declared without one. Its elements may lack their own braces.
Code Variables::lengthOf(Splitter &splitter, const VarDecl *array, const std::string &unsized) {
    const Expr *value = asWritten(array->getInit());
    const bool varies =
        isRepeatable(value) &&
        !file_.macros.varyingIn(file_.program.source, file_.text.range(value)).empty();
    if (const ConstantArrayType *known = file_.ast.getAsConstantArrayType(array->getType());
        known != nullptr && !varies)
        return std::to_string(known->getZExtSize());
    if (!isRepeatable(value))
        splitter.obstacles.push_back({toModel(array->getLocation()),
                                      "keeps an array whose length only an instantiation shows"});
    const Code text = repeated(file_.text.code(value));
    return "YC_LENGTH_OF(" + unsized + (isBraced(value) ? text : "{" + text + "}") + ")";
}

Code Variables::define(const Declarator &declarator, const Code &sharedType) {
    const VarDecl *variable = declarator.variable;
    SlotVariable slot = slotFor(declarator);
    const CXXRecordDecl *record =
        variable->getType()->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
    if (const CXXDestructorDecl *destructor = record != nullptr ? record->getDestructor() : nullptr;
        destructor != nullptr && destructor->getAccess() != AS_public)
        step_.unable(variable->getLocation(),
                     inQuotes(variable->getNameAsString()) +
                         " lives across a suspension, so its destructor must be public");
    const Code label = Code(Code::Kind::Line, declarator.name.begin) + step_.openStop();
    if (const std::optional<Code> constant = defineConstant(declarator, sharedType))
        return label + *constant + cleanupOf(variable);
    checkInitialization(variable);
    Code probe;
    const auto write = [&](Splitter &splitter) {
        const Filling filling = fill(splitter, declarator, slot.slot);
        const Code specifiers = sharedType.empty()
                                    ? typeSpecifiers(file_.text, declarator, filling.deduced)
                                    : sharedType;
        slot.type = typeName(splitter, declarator, specifiers);
        const bool mayStoreTemporary = !filling.source.empty() && mayBeReference(declarator);
        slot.storedType = mayStoreTemporary ? "yc::impl::storage_for<" + slot.typeAlias + ", " +
                                                  filling.source + ">"
                                            : Code();
        if (variable->hasInit() && (variable->getType()->isReferenceType() || mayStoreTemporary))
            probe = tryBinding(slot, declarator.style == Style::Copy
                                         ? variable->getInit()
                                         : soleArgument(variable->getInit()));
        return assemble(splitter, slot);
    };
    Splitter splitter(step_, Splitter::Strategy::Split);
    const Code definition =
        variable->hasInit() ? withSplitter(step_, variable->getInit(), write) : write(splitter);
    const bool losesAttributes = variable->getType()->getBaseElementTypeUnsafe()->isVectorType() ||
                                 hasAlignedTypedef(variable->getType());
    return label + probe +
           (losesAttributes ? "YC_BEGIN_ATTRIBUTES " + definition + "YC_END_ATTRIBUTES "
                            : definition) +
           cleanupOf(variable);
}

} // namespace yieldc::cxx
