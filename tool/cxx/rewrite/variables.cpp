// The part of Variables that decides which of them need a slot, and keeps the others in place.
#include "cxx/rewrite/variables.h"

#include "cxx/ast/dependent.h"
#include "cxx/ast/spelling.h"
#include "cxx/ast/syntax.h"
#include "cxx/ast/traversal.h"
#include "cxx/split/whole.h"

#include <clang/AST/Attr.h>

namespace yieldc::cxx {

using namespace clang;

namespace {

// On the way to a resume point. The thread that resumes may have yet to initialise its own.
bool isPassedAgain(const VarDecl *variable) {
    return variable->hasLocalStorage() ||
           (variable->getTLSKind() != VarDecl::TLS_None && !variable->hasExternalStorage());
}

} // namespace

Variables::Variables(Step &step)
    : step_(step), file_(step.file), liveness_(step.file, step.routine) {
    if (step.routine.isCoroutine() && !step.onStack)
        exposure_ = findExposure(file_, step.routine);
    const EditedText &text = file_.text;
    Traversal traversal;
    traversal.onFunction = [&](const FunctionDecl *, const LambdaExpr *lambda, auto visit) {
        if (lambda != nullptr)
            lambdas_.push_back(text.token(lambda->getBeginLoc()));
        visit();
    };
    if (step.routine.isCoroutine() && !step.isAsWritten && step.routine.function->isTemplated() &&
        file_.ast.getLangOpts().CPlusPlus20)
        traversal.run(step.routine.function);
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

bool Variables::isGeneric(const VarDecl *variable) {
    return variable->getType()->isDependentType() ||
           (variable->hasInit() && isDependent(variable->getInit()));
}

// In a template, `T name` may declare one.
bool Variables::mayBeReference(const Declarator &declarator) {
    const QualType type = declarator.variable->getType();
    if (declarator.isReference || type->isReferenceType())
        return true;
    if (declarator.placeholder != Declarator::Placeholder::None)
        return declarator.placeholder == Declarator::Placeholder::DecltypeAuto &&
               isGeneric(declarator.variable);
    return type->isDependentType() && !type->isPointerType() && !type->isArrayType() &&
           !isClassTemplate(type);
}

std::string Variables::describe(const VarDecl *variable) {
    return isa<DecompositionDecl>(variable) ? "the object of a structured binding"
                                            : "local " + inQuotes(variable->getNameAsString());
}

Code Variables::specifiersOf(const Declarator &declarator, const Code &sharedType) const {
    return sharedType.empty()
               ? file_.text.code(declarator.specifiers)
               : (declarator.variable->isConstexpr() ? "constexpr " : "") + sharedType;
}

bool Variables::isSkipped(Range scope) const {
    return llvm::any_of(jumps_, [&](const auto &jump) {
        return scope.contains(jump.second) && !scope.contains(jump.first);
    });
}

bool Variables::isLive(const Declarator &declarator) const {
    return liveness_.isLiveAtSuspension(declarator.variable,
                                        std::max(declarator.own.end, declarator.initializer.end));
}

// Whether it is a plain array or struct that no suspension needs to keep.
bool Variables::isScratch(const Declarator &declarator) const {
    const VarDecl *variable = declarator.variable;
    const QualType element = file_.ast.getBaseElementType(variable->getType());
    return !step_.onStack && variable->hasLocalStorage() && !isGeneric(variable) &&
           (variable->getType()->isConstantArrayType() || element->isRecordType()) &&
           !isa<DecompositionDecl>(variable) && !hasOwnAlignment(variable) &&
           !element.isVolatileQualified() && isPlain(file_.sema, element) &&
           !exposure_.escaping.contains(variable->getLocation()) &&
           !step_.suspendsIn(declarator.initializer) && !isLive(declarator);
}

// C++ lets a jump pass a declaration that runs no code. So a dead variable can stay as it is if it
// has no initialiser, or one that an assignment can stand for.
bool Variables::mayBeJumpedOver(const Declarator &declarator) const {
    const VarDecl *variable = declarator.variable;
    if (!variable->hasLocalStorage() || isGeneric(variable) ||
        declarator.placeholder != Declarator::Placeholder::None ||
        step_.routine.skipped.contains(variable)) // it has a slot at the top already
        return false;
    const bool isDeadScalar = isMovableScalar(variable) && !isLive(declarator);
    if (declarator.style == Declarator::Style::None) {
        const CXXRecordDecl *record =
            variable->getType()->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
        return isDeadScalar || (isScratch(declarator) && (record == nullptr || record->isPOD()));
    }
    return isDeadScalar && declarator.style == Declarator::Style::Copy &&
           !variable->getType().isConstQualified() && !isBraced(variable->getInit()) &&
           !asWritten(variable->getInit())->getType()->isRecordType() &&
           !step_.suspendsIn(declarator.initializer);
}

bool Variables::needsSlot(const Declarator &declarator, Index scopeEnd) const {
    const VarDecl *variable = declarator.variable;
    if (!variable->hasLocalStorage() ||
        !(step_.suspendsIn({declarator.name.begin, scopeEnd}) || step_.routine.hasCallbacks))
        return false;
    if (variable->hasAttr<CleanupAttr>())
        return true;
    if (!step_.onStack)
        return constants_.of(variable) == Constant::No && !mayBeJumpedOver(declarator);
    const auto hasObject = [this](const Stmt *part) {
        return file_.catalog.instances().makesObject(part);
    };
    return !variable->isConstexpr() &&
           (isGeneric(variable) || isa<DecompositionDecl>(variable) ||
            hasDestructor(variable->getType()) ||
            (step_.suspendsIn(declarator.initializer) &&
             !mayStayWhole(step_, variable->getInit())) ||
            (variable->getType()->isRecordType() && !isPlain(file_.sema, variable->getType())) ||
            (anyWritten(variable->getInit(), hasObject) &&
             !variable->getType()->isVariablyModifiedType()));
}

std::optional<Code> Variables::declare(const DeclStmt *statement, Index scopeEnd) {
    const Range range = file_.text.range(statement->getSourceRange());
    if (const auto *alias = dyn_cast<TypedefNameDecl>(*statement->decl_begin());
        alias != nullptr && statement->isSingleDecl() && hasLambdaIn(range))
        return declareAliasOfLambda(alias, range);
    const bool meetsSuspension = step_.suspendsIn({range.begin, scopeEnd});
    if (range.empty() || (!meetsSuspension && !step_.routine.hasCallbacks))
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
                           "suspends in the scope of " +
                               inQuotes(cast<NamedDecl>(declaration)->getNameAsString()) +
                               ", which has a variable-length array type");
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
    if (llvm::any_of(statement->decls(), isAnonymous))
        return declareAnonymous(statement, scopeEnd);
    const Index end = file_.text.is(range.end - 1, ";") ? range.end - 1 : range.end;
    const std::vector<Declarator> declarators = declaratorsOf(file_.text, statement, end);
    const auto staysPut = [&](const Declarator &each) {
        return !needsSlot(each, scopeEnd) && !step_.suspendsIn(each.initializer) &&
               (step_.onStack || !isPassedAgain(each.variable) ||
                (each.style == Declarator::Style::None && mayBeJumpedOver(each)));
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
            code += inPlace(each, specifiersOf(each, sharedType), scopeEnd);
        else if (each.style == Declarator::Style::None && isSkipped(scope))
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
        Splitter splitter(step_, Splitter::Strategy::KeepWhole);
        const Range initializer = file_.text.range(variable->getInit());
        const Code text =
            initializer.begin > rest.begin
                ? file_.text.spliced(
                      rest, {{initializer, splitter.rest(variable->getInit(), Keep::Nothing)}})
                : wholeIn(splitter, rest, variable->getInit());
        llvm::append_range(step_.obstacles, splitter.obstacles);
        return specifiers + " " + text + "; ";
    }
    Code text = specifiers + " " + file_.text.code(rest) + "; ";
    if (step_.onStack || !isPassedAgain(variable) || !step_.suspendsIn({rest.begin, scopeEnd}))
        return text;
    // YC_UNUSED comes last, since Clang allows no standard attribute after it.
    if (mayBeJumpedOver(declarator))
        return declarator.style == Declarator::Style::None
                   ? text
                   : specifiers + " " + file_.text.code(declarator.own) +
                         (variable->isReferenced() ? "; " : " YC_UNUSED; ") +
                         variable->getNameAsString() + " = " +
                         file_.text.code(declarator.initializer) + "; ";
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
        const std::string name = variable->getNameAsString();
        types_[variable] = typeAliasOf(name);
        code +=
            "using " + typeAliasOf(name) + " = " + *spell(file_.ast, variable->getType()) + "; ";
        code += step_.declareSlot(SlotKind::InFrame, typeAliasOf(name), slotOf(name),
                                  {name, describe(variable)}, alignmentOf(file_.text, variable));
        code += "YC_BIND(" + name + "); ";
    }
    return code;
}

} // namespace yieldc::cxx
