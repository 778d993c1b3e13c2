#include "frontend/cxx/variables.h"

#include "frontend/cxx/generator_calls.h"
#include "frontend/cxx/spelling.h"
#include "frontend/cxx/syntax.h"

#include <clang/AST/Attr.h>

namespace yieldc::cxx {

using namespace clang;

namespace {

using Fit = Destination::Fit;
using Placeholder = Declarator::Placeholder;
using Style = Declarator::Style;

bool isDependent(const VarDecl *variable) {
    return variable->getType()->isDependentType() ||
           (variable->hasInit() && cxx::isDependent(variable->getInit()));
}

// The `e` of `auto x(e)` or `auto x{e}`.
const Expr *soleArgument(const Expr *initializer) {
    const Expr *written = asWritten(initializer);
    const auto *construction = dyn_cast<CXXConstructExpr>(written);
    if (isa<InitListExpr, ParenListExpr>(written) ||
        (construction != nullptr && !isa<CXXTemporaryObjectExpr>(construction)))
        return written->children().empty() ? written : cast<Expr>(*written->child_begin());
    return initializer;
}

// On the way to a resume point. The thread that resumes may have yet to initialise its own.
bool isPassedAgain(const VarDecl *variable) {
    return variable->hasLocalStorage() ||
           (variable->getTLSKind() != VarDecl::TLS_None && !variable->hasExternalStorage());
}

bool mentions(const Stmt *root, const VarDecl *variable) {
    return anyWritten(root, [&](const Stmt *part) {
        const auto *name = dyn_cast<DeclRefExpr>(part);
        return name != nullptr && name->getDecl() == variable;
    });
}

std::string describe(const VarDecl *variable) {
    return isa<DecompositionDecl>(variable) ? "the object of a structured binding"
                                            : "local " + inQuotes(variable->getNameAsString());
}

} // namespace

Variables::Variables(Step &step)
    : step_(step), file_(step.file), liveness_(step.file, step.routine) {
    if (step.routine.isCoroutine() && !step.onStack && !step.isTrial)
        exposure_ = findExposure(file_, step.routine);
    const Text &text = file_.text;
    forEachEvaluated(step.routine.function->getBody(), [&](const Stmt *statement) {
        const Index from = text.token(statement->getBeginLoc());
        if (const auto *jump = dyn_cast<GotoStmt>(statement))
            jumps_.emplace_back(from, text.token(jump->getLabel()->getStmt()->getBeginLoc()));
        if (const auto *choice = dyn_cast<SwitchStmt>(statement))
            for (const SwitchCase *label = choice->getSwitchCaseList(); label != nullptr;
                 label = label->getNextSwitchCase())
                jumps_.emplace_back(from, text.token(label->getBeginLoc()));
    });
}

// A dependent type is a scalar if it is one in every instantiation, and the library looks again.
bool Variables::isMovableScalar(const VarDecl *variable) const {
    return !step_.onStack && !exposure_.fixed.contains(variable->getLocation()) &&
           !isa<DecompositionDecl>(variable) && !variable->isParameterPack() &&
           variable->getIdentifier() != nullptr &&
           (variable->getType()->isScalarType() || variable->getType()->isDependentType()) &&
           !variable->getType()->isReferenceType();
}

bool Variables::isSkipped(Range scope) const {
    return llvm::any_of(jumps_, [&](const auto &jump) {
        return scope.contains(jump.second) && !scope.contains(jump.first);
    });
}

Variables::Names Variables::namesFor(const std::string &wish) {
    const std::string slot = step_.names.fresh("yc_" + (wish.empty() ? "bound" : wish) + "_slot");
    return {slot, step_.names.fresh("yc_" + (wish.empty() ? "bound" : wish) + "_type")};
}

bool Variables::needsSlot(const Declarator &declarator, Index scopeEnd) const {
    const VarDecl *variable = declarator.variable;
    if (!variable->hasLocalStorage() ||
        !(step_.suspendsIn({declarator.name.begin, scopeEnd}) || step_.routine.hasCallbacks))
        return false;
    if (!step_.onStack)
        return constants_.of(variable) == Constant::No;
    const auto hasObject = [this](const Stmt *part) {
        return file_.catalog.instances().makesObject(part);
    };
    return !variable->isConstexpr() &&
           (isDependent(variable) || isa<DecompositionDecl>(variable) ||
            hasDestructor(variable->getType()) ||
            (step_.suspendsIn(declarator.initializer) &&
             !mayStayWhole(step_, variable->getInit())) ||
            (variable->getType()->isRecordType() && !isPlain(file_.sema, variable->getType())) ||
            (anyWritten(variable->getInit(), hasObject) &&
             !variable->getType()->isVariablyModifiedType()));
}

std::optional<Code> Variables::declare(const DeclStmt *statement, Index scopeEnd) {
    const Range range = file_.text.range(statement->getSourceRange());
    const bool isLive = step_.suspendsIn({range.begin, scopeEnd});
    if (range.empty() || (!isLive && !step_.routine.hasCallbacks))
        return std::nullopt;
    for (const Decl *declaration : statement->decls()) {
        const auto *variable = dyn_cast<VarDecl>(declaration);
        const auto *alias = dyn_cast<TypedefNameDecl>(declaration);
        const QualType type = variable != nullptr ? variable->getType()
                              : alias != nullptr  ? alias->getUnderlyingType()
                                                  : QualType();
        if (!type.isNull() && type->isVariablyModifiedType() &&
            (!step_.onStack || hasDestructor(type)))
            step_.obstacle(declaration->getLocation(),
                           "suspends in the scope of a variable-length array");
        if (variable != nullptr && variable->hasAttr<CleanupAttr>())
            step_.error(variable->getLocation(), "a cleanup attribute would not run when a C++ "
                                                 "coroutine is destroyed; use yc_defer");
        if (variable != nullptr && !step_.onStack && variable->hasAttr<AsmLabelAttr>() &&
            variable->hasLocalStorage())
            step_.obstacle(variable->getLocation(), "keeps a variable that is tied to a register");
        if (variable != nullptr && !step_.onStack && !variable->hasLocalStorage() &&
            step_.suspendsIn(range))
            step_.obstacle(variable->getLocation(),
                           "suspends while it initialises a static variable");
    }
    const auto isAnonymous = [](const Decl *each) {
        return isa<RecordDecl>(each) && cast<RecordDecl>(each)->isAnonymousStructOrUnion();
    };
    if (llvm::any_of(statement->decls(), isAnonymous)) {
        if (!step_.onStack)
            step_.obstacle(statement->getBeginLoc(),
                           "keeps an anonymous union across a suspension");
        return std::nullopt;
    }
    const Index end = file_.text.is(range.end - 1, ";") ? range.end - 1 : range.end;
    const std::vector<Declarator> declarators = declaratorsOf(file_.text, statement, end);
    const auto staysPut = [&](const Declarator &each) {
        return !needsSlot(each, scopeEnd) && !step_.suspendsIn(each.initializer) &&
               (step_.onStack || !isPassedAgain(each.variable));
    };
    if (llvm::all_of(declarators, staysPut))
        return std::nullopt;

    Code code;
    Code sharedType;
    if (llvm::any_of(statement->decls(), llvm::IsaPred<TagDecl>)) {
        sharedType = step_.names.fresh("yc_declared");

        code = "typedef " + typeSpecifiers(file_.text, declarators.front(), {}) + " " + sharedType +
               "; ";
    }
    for (const Declarator &each : declarators) {
        if (!each.isUnderstood)
            step_.obstacle(each.variable->getLocation(),
                           "keeps a variable whose declaration yieldc can't take apart");
        const Range scope{each.name.begin, scopeEnd};
        if (!needsSlot(each, scopeEnd))
            code += inPlace(
                each, sharedType.empty() ? file_.text.code(each.specifiers) : sharedType, scopeEnd);
        else if (each.style == Style::None && isSkipped(scope))
            skip(each.variable, scope);
        else
            code += define(each, sharedType);
    }
    return code.empty() ? Code(";") : code;
}

Code Variables::inPlace(const Declarator &declarator, const Code &specifiers, Index scopeEnd) {
    const VarDecl *variable = declarator.variable;
    const Range rest{declarator.own.begin,
                     std::max(declarator.own.end, declarator.initializer.end)};
    if (step_.onStack && variable->hasInit()) {
        if (step_.suspendsIn(rest) && !mayStayWhole(step_, variable->getInit()))
            step_.obstacle(variable->getLocation(),
                           "suspends among temporaries while it initialises a static variable");
        Splitter splitter(step_, true);
        const Range initializer = file_.text.range(variable->getInit());
        const Code text =
            initializer.begin > rest.begin
                ? file_.text.spliced(rest,
                                     {{initializer, splitter.rest(variable->getInit(), false)}})
                : splitter.wholeIn(rest, variable->getInit());
        llvm::append_range(step_.obstacles, splitter.obstacles);
        return specifiers + " " + text + "; ";
    }
    Code text = specifiers + " " + file_.text.code(rest) + "; ";
    if (step_.onStack || !isPassedAgain(variable) || !step_.suspendsIn({rest.begin, scopeEnd}))
        return text;
    if (variable->hasLocalStorage() && constants_.of(variable) == Constant::Static)
        return specifiers + " static " + file_.text.code(rest) + "; ";
    const Code label = step_.openStop();
    return label + text + step_.dispatch();
}

// The reference to a slot has an initialiser, so no jump may skip it.
void Variables::skip(const VarDecl *variable, Range scope) {
    const Range body = step_.routine.body;
    const std::string name = variable->getNameAsString();
    bool isAlone =
        llvm::none_of(step_.routine.function->parameters(), [&](const ParmVarDecl *each) {
            return each->getDeclName() == variable->getDeclName();
        });
    for (Index token = body.begin; token < body.end; ++token)
        isAlone = isAlone && (scope.contains(token) || !file_.text.is(token, name) ||
                              file_.text.is(token - 1, ".") || file_.text.is(token - 1, "->"));
    const TagDecl *tag = variable->getType()->getPointeeOrArrayElementType()->getAsTagDecl();
    if (isAlone && spell(file_.ast, variable->getType()) &&
        (tag == nullptr || tag->getParentFunctionOrMethod() == nullptr))
        step_.routine.skipped.insert(variable);
    else
        step_.obstacle(variable->getLocation(), "jumps past the declaration of " + inQuotes(name) +
                                                    ", which lives across a suspension");
}

Code Variables::declareSkipped() {
    Code code;
    for (const VarDecl *variable : step_.routine.skipped) {
        const Names names = namesFor(variable->getNameAsString());
        types_[variable] = names.type;
        code += "typedef yc::impl::same<" + *spell(file_.ast, variable->getType()) + "> " +
                names.type + "; ";
        code += step_.declareSlot("local", names.type, names.slot, describe(variable),
                                  alignmentOf(file_.text, variable));
        code += "YC_UNUSED " + names.type + " &" + variable->getNameAsString() + " = *" +
                names.slot + "; ";
    }
    return code;
}

Variables::Filling Variables::fill(Splitter &splitter, const Declarator &declarator,
                                   const std::string &slot) {
    const VarDecl *variable = declarator.variable;
    const Expr *value = variable->getInit();
    const bool isGeneric = isDependent(variable);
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

    const Expr *source = value; // whose type counts
    if (declarator.style == Style::Direct && (isAuto || mayBeReference))
        source = soleArgument(value);
    if (isGeneric && source != value)
        value = source;
    else if (declarator.style == Style::Direct && !mayBeReference &&
             !variable->getType()->isArrayType())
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
    if (const ConstantArrayType *known = file_.ast.getAsConstantArrayType(array->getType()))
        return std::to_string(known->getZExtSize());
    const Expr *value = asWritten(array->getInit());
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
        const Code slotType = filling.source.empty() ? Code(names.type)
                                                     : "yc::impl::storage_for<" + names.type +
                                                           ", " + filling.source + ">";
        return assemble(splitter, names, repeated(type), slotType, &declarator, describe(variable));
    };
    if (variable->hasInit())
        return label + withSplitter(step_, variable->getInit(), write);
    Splitter splitter(step_, false);
    return label + write(splitter);
}

Code Variables::declareRange(const CXXForRangeStmt *loop, Code &name) {
    const Expr *value = loop->getRangeInit();
    if (isStable(file_.ast, value) && !isBraced(value) &&
        (value->isGLValue() || cxx::isDependent(value)) && isRepeatable(value)) {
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
               const bool isClass = !cxx::isDependent(value) && written->getType()->isRecordType();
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
