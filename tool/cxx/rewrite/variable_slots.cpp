// The part of Variables that declares a variable's slot, and fills it from the initialiser.
#include "cxx/ast/spelling.h"
#include "cxx/ast/syntax.h"
#include "cxx/rewrite/variables.h"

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
    const bool mayBeReference = declarator.isReference || variable->getType()->isReferenceType() ||
                                (isGeneric && declarator.placeholder == Placeholder::DecltypeAuto);
    Filling filling;
    Destination destination{slot, !isGeneric       ? Fit::Exact
                                  : !isAuto        ? Fit::Unknown
                                  : mayBeReference ? Fit::Exact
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
        destination.type =
            mayBeReference ? "" : spell(file_.ast, destination.declared).value_or("");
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
            splitter.declare("auto " + maker + " = " + step_.captures(made) + " { return " + made +
                             "; }; ");
            splitter.buildFrom({slot}, maker + "()");
            return {"decltype(" + maker + "())", {}};
        }
    }
    if (declarator.style == Style::None) {
        splitter.run("YC_CONSTRUCT(" + slot + "); ");
        return filling;
    }

    if (const MaterializeTemporaryExpr *temporary = bracedTemporary(variable)) {
        splitter.buildFrom({slot}, splitter.holdConstruction(temporary, declarator.initializer));
        return filling;
    }

    const Expr *source = value; // whose type counts
    if (declarator.style == Style::Direct &&
        (isAuto || (mayBeReference && !makesTemporary(file_, value))))
        source = soleArgument(value);
    if (isGeneric && source != value)
        value = source;
    else if (declarator.style == Style::Direct && !mayBeReference &&
             !isa<CXXStdInitializerListExpr>(initializerOf(value)) &&
             (!variable->getType()->isArrayType() || isParenthesisedList(file_.ast, value)))
        destination.directInitializer = declarator.initializer;

    if (isGeneric && isBraced(source) && (isAuto || isInitializerList(variable->getType()))) {
        const Code list =
            splitter.holdList(source, true,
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
        destination = {slot, mayBeReference ? Fit::Exact : Fit::Decayed, {}, true};
        value = source;
    }
    const bool mayBeArray = isGeneric && isa<DecompositionDecl>(variable) && !mayBeReference &&
                            isStable(file_.ast, value);
    if (mayBeArray || isa<ArrayInitLoopExpr>(value->IgnoreImplicit())) {
        splitter.run("YC_BUILD(" + slot + ")(yc::impl::copy_of<typename decltype(" + slot +
                     ")::type>(" + splitter.rest(asWritten(value), false) + ")); ");
        return {deducedFrom(declarator, type.value_or("void")), {}};
    }
    const Code found = file_.isHeader && (isGeneric || value->isInstantiationDependent())
                           ? splitter.intoVariable(destination, value, mayBeReference)
                           : splitter.into(destination, value, splitter.extendsAll);
    if (isAuto)
        filling.deduced = deducedFrom(declarator, type.value_or(found));
    if (isGeneric && (mayBeReference || (!isAuto && declarator.style == Style::Copy &&
                                         declarator.placeholder == Placeholder::None)))
        filling.source = type.value_or(isAuto ? found : Code("yc::impl::untyped_initializer"));
    return filling;
}

Code Variables::nameIt(const Declarator &declarator, const Names &names) {
    const VarDecl *variable = declarator.variable;
    if (!isa<DecompositionDecl>(variable)) {
        types_[variable] = names.type;
        return "YC_UNUSED " + names.type + " &" + variable->getNameAsString() + " = *" +
               names.slot + "; ";
    }
    const std::string bindings = step_.names.fresh("yc_bindings");
    const Code slot = step_.declareSlot("local", "yc::impl::bindings<" + names.type + ">", bindings,
                                        "structured bindings");
    return slot + "if (" + step_.context + ".fresh()) { YC_CONSTRUCT(" + bindings + ")(*" +
           names.slot + "); } YC_UNUSED auto &" + repeated(file_.text.code(declarator.name)) +
           " = (*" + bindings + ").view(*" + names.slot + "); ";
}

// An initialiser with temporaries has a stop before it as well as after.
Code Variables::assemble(Splitter &splitter, const Names &names, const Code &typeDeclaration,
                         const Code &slotType, const Declarator *declarator,
                         const std::string &purpose, std::string kind) {
    const VarDecl *variable = declarator != nullptr ? declarator->variable : nullptr;
    const bool isSimple = !splitter.hasTemporaries() && !splitter.hasSuspended();
    if (variable != nullptr && isMovableScalar(variable))
        kind = liveness_.isLiveAtSuspension(
                   variable, std::max(declarator->own.end, declarator->initializer.end))
                   ? "scalar"
                   : "transient";
    if (kind.empty())
        kind = isSimple ? "local" : "tracked";
    splitter.declare(typeDeclaration);
    splitter.declare(
        step_.declareSlot(kind, slotType, names.slot, purpose,
                          variable != nullptr ? alignmentOf(file_.text, variable) : Code()));
    const bool isNamedFirst = variable != nullptr && !variable->getType()->isReferenceType() &&
                              !isa<DecompositionDecl>(variable) &&
                              mentions(variable->getInit(), variable);
    Code code = splitter.takeDeclarations();
    if (isNamedFirst)
        code += nameIt(*declarator, names);
    splitter.endTemporaries();
    if (isSimple) {
        code += "if (" + step_.context + ".fresh()) { " + splitter.takeStatements() + "} ";
    } else {
        code += step_.dispatch() + splitter.takeStatements();
        code += step_.openStop();
    }
    if (variable != nullptr && !isNamedFirst && !variable->isImplicit())
        code += nameIt(*declarator, names);
    return code + step_.dispatch() + (isSimple ? "" : "; ");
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
    const Names names = namesFor(variable->getNameAsString());
    const CXXRecordDecl *record =
        variable->getType()->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
    if (const CXXDestructorDecl *destructor = record != nullptr ? record->getDestructor() : nullptr;
        destructor != nullptr && destructor->getAccess() != AS_public)
        step_.error(variable->getLocation(),
                    inQuotes(variable->getNameAsString()) +
                        " lives across a suspension, so its destructor must be public");
    const Code label = Code(Code::Kind::Line, declarator.name.begin) + step_.openStop();
    const auto write = [&](Splitter &splitter) {
        const Filling filling = fill(splitter, declarator, names.slot);
        const Code specifiers = sharedType.empty()
                                    ? typeSpecifiers(file_.text, declarator, filling.deduced)
                                    : sharedType;
        Code type = asTypedef(file_.text, declarator, specifiers, names.type);
        if (variable->getTypeSourceInfo()->getType()->isIncompleteArrayType()) {
            const std::string unsized = step_.names.fresh("yc_unsized");
            type = asTypedef(file_.text, declarator, specifiers, unsized) +
                   "typedef yc::impl::sized<" + unsized + ", " +
                   lengthOf(splitter, variable, unsized) + "> " + names.type + "; ";
        }
        Code slotType = filling.source.empty()
                            ? Code(names.type)
                            : "yc::impl::storage_for<" + names.type + ", " + filling.source + ">";
        const Expr *value = variable->getInit();
        if (value != nullptr && (variable->getType()->isReferenceType() || !filling.source.empty()))
            slotType = splitter.checkedSlotType(
                slotType, declarator.style == Style::Copy ? value : soleArgument(value));
        return assemble(splitter, names, repeated(type), slotType, &declarator, describe(variable));
    };
    if (variable->hasInit())
        return label + withSplitter(step_, variable->getInit(), write);
    Splitter splitter(step_, false);
    return label + write(splitter);
}

} // namespace yieldc::cxx
