#include "c/read/frame_sizes.h"

#include "parse/annotations.h"

#include <clang/AST/Attr.h>

namespace yieldc {
namespace {

using namespace clang;

bool isStandIn(QualType type) {
    const RecordDecl *record = type->getAsRecordDecl();
    return record != nullptr && record->getName() == "yc_unlowered_frame";
}

// What is left of a type without its pointers and arrays.
QualType innermost(QualType type) {
    if (const ArrayType *array = type->getAsArrayTypeUnsafe())
        return innermost(array->getElementType());
    return type->isPointerType() ? innermost(type->getPointeeType()) : type;
}

// Whether it is written out with a length. A typedef at file scope is written by its name.
bool showsLength(QualType type) {
    if (const auto *alias = type->getAs<TypedefType>();
        alias != nullptr && alias->getDecl()->getParentFunctionOrMethod() == nullptr)
        return false;
    if (const auto *function = type->getAs<FunctionProtoType>())
        return showsLength(function->getReturnType()) ||
               llvm::any_of(function->param_types(), showsLength);
    return type->isArrayType() || (type->isPointerType() && showsLength(type->getPointeeType()));
}

// A constant without a value of its own counts on from the last one that has one.
const Expr *definingValue(const EnumConstantDecl *constant) {
    const Expr *last = nullptr;
    for (const EnumConstantDecl *each : cast<EnumDecl>(constant->getDeclContext())->enumerators()) {
        last = each->getInitExpr() != nullptr ? each->getInitExpr() : last;
        if (each == constant)
            break;
    }
    return last;
}

} // namespace

// SDCC's <stddef.h> has the same condition for ptrdiff_t.
FrameSizes::FrameSizes(Preprocessor &preprocessor)
    : isForSdcc_(preprocessor.isMacroDefined("__SDCC")),
      hasLongPointerDifferences_(preprocessor.isMacroDefined("__SDCC_mcs51") ||
                                 preprocessor.isMacroDefined("__SDCC_ds390")) {}

std::string FrameSizes::unknownSize() const {
    return isForSdcc_ ? "a size that only SDCC knows" : "the size of a frame";
}

std::string FrameSizes::unknownLength() const {
    return "has a type that depends on " + unknownSize();
}

std::string FrameSizes::unknownChoice() const {
    return isForSdcc_ ? "a size or type that only SDCC knows"
                      : "the size or type of a frame, which is not known until the output is "
                        "compiled";
}

bool FrameSizes::isReallyLong(const Expr *value) const {
    const QualType type = value->getType();
    if (!hasLongPointerDifferences_ || (!type->isSpecificBuiltinType(BuiltinType::Int) &&
                                        !type->isSpecificBuiltinType(BuiltinType::UInt)))
        return false;
    value = value->IgnoreParenImpCasts();
    if (const auto *unary = dyn_cast<UnaryOperator>(value))
        return unary->getOpcode() != UO_LNot && isReallyLong(unary->getSubExpr());
    if (const auto *choice = dyn_cast<ConditionalOperator>(value))
        return isReallyLong(choice->getTrueExpr()) || isReallyLong(choice->getFalseExpr());
    const auto *binary = dyn_cast<BinaryOperator>(value);
    if (binary == nullptr || binary->isComparisonOp() || binary->isLogicalOp() ||
        binary->isAssignmentOp())
        return false;
    if (binary->getOpcode() == BO_Sub && binary->getRHS()->getType()->isPointerType())
        return true;
    return (!binary->isCommaOp() && isReallyLong(binary->getLHS())) ||
           (!binary->isShiftOp() && isReallyLong(binary->getRHS()));
}

bool FrameSizes::affect(const Stmt *code) {
    return code != nullptr && affect(indexAst(code));
}

bool FrameSizes::affect(const AstIndex &seen) {
    return llvm::any_of(seen.measuredTypes, [this](QualType type) { return affectSizeOf(type); }) ||
           llvm::any_of(seen.comparedTypes,
                        [](QualType type) { return isStandIn(innermost(type)); }) ||
           llvm::any_of(seen.names,
                        [this](const DeclRefExpr *name) { return affect(name->getDecl()); }) ||
           llvm::any_of(seen.members, [this](const ValueDecl *member) { return affect(member); }) ||
           llvm::any_of(seen.typeNames,
                        [this](const TypeName &name) { return affect(name.declaration); });
}

bool FrameSizes::affect(const NamedDecl *declaration) {
    // A declaration that names itself finds this entry.
    if (const auto [entry, isNew] = known_.try_emplace(declaration, false); !isNew)
        return entry->second;
    const bool isAffected = affectDefinition(declaration);
    known_[declaration] = isAffected;
    return isAffected;
}

bool FrameSizes::affectDefinition(const NamedDecl *declaration) {
    if (const auto *constant = dyn_cast<EnumConstantDecl>(declaration))
        return affect(definingValue(constant));
    if (isa<TypedefNameDecl, FieldDecl>(declaration))
        return affect(indexAst(declaration));
    const auto *declarator = dyn_cast<DeclaratorDecl>(declaration);
    const TypeSourceInfo *type = declarator != nullptr ? declarator->getTypeSourceInfo() : nullptr;
    if (type == nullptr)
        return false;
    if (affect(indexAst(type->getTypeLoc())))
        return true;
    const auto *variable = dyn_cast<VarDecl>(declarator);
    if (variable == nullptr || !variable->hasInit())
        return false;
    if (type->getType()->isIncompleteArrayType())
        return affectDesignators(variable->getInit());
    const QualType declared = variable->getType();
    const bool isConstant = declared.isConstQualified() && declared->isArithmeticType();
    return (isConstant || declared->getContainedAutoType() != nullptr) &&
           affect(variable->getInit());
}

// These decide the length of an array that is declared with [].
bool FrameSizes::affectDesignators(const Expr *initialiser) {
    const auto *list = dyn_cast<InitListExpr>(initialiser);
    if (list == nullptr)
        return false;
    list = list->getSyntacticForm() != nullptr ? list->getSyntacticForm() : list;
    return llvm::any_of(list->inits(), [this](const Expr *element) {
        const auto *designated = dyn_cast<DesignatedInitExpr>(element);
        return designated != nullptr && llvm::any_of(designated->children(), [&](const Stmt *part) {
                   return part != designated->getInit() && affect(part);
               });
    });
}

bool FrameSizes::affectSizeOf(QualType type) {
    const QualType element(type->getBaseElementTypeUnsafe(), 0);
    if (isForSdcc_ && !element->isBuiltinType())
        return true;
    const RecordDecl *record = element->getAsRecordDecl();
    if (record == nullptr || isStandIn(element))
        return record != nullptr;
    if (const auto found = known_.find(record); found != known_.end())
        return found->second;
    const bool isAffected = llvm::any_of(record->fields(), [this](const FieldDecl *field) {
        return affect(field) || affectSizeOf(field->getType());
    });
    known_[record] = isAffected;
    return isAffected;
}

bool FrameSizes::affectLengthIn(const Expr *code) {
    if (!showsLength(code->getType()))
        return false;
    const auto *literal = dyn_cast<CompoundLiteralExpr>(code);
    if (literal == nullptr)
        return affect(code);
    return affect(indexAst(literal->getTypeSourceInfo()->getTypeLoc())) ||
           affectDesignators(literal->getInitializer());
}

bool FrameSizes::affectLengthIn(const ValueDecl *declaration) {
    return showsLength(declaration->getType()) && affect(declaration);
}

bool FrameSizes::isUndecided(const GenericSelectionExpr *selection) {
    const Expr *value = selection->isExprPredicate() ? selection->getControllingExpr() : nullptr;
    const TypeSourceInfo *named = value == nullptr ? selection->getControllingType() : nullptr;
    const QualType given = value != nullptr ? value->getType() : named->getType();
    if (value != nullptr && isReallyLong(value))
        return true;
    for (const auto association : selection->associations()) {
        const QualType offered = association.getType();
        if (offered.isNull()) // the default
            continue;
        // All frames have one stand-in, but each gets a type of its own.
        if (isStandIn(innermost(given)) && isStandIn(innermost(offered)) &&
            !declaresSameEntity(frameOwner(innermost(given)), frameOwner(innermost(offered))))
            return true;
        if (showsLength(given.getCanonicalType()) && showsLength(offered.getCanonicalType()) &&
            (affect(indexAst(association.getTypeSourceInfo()->getTypeLoc())) ||
             (value != nullptr ? affect(value) : affect(indexAst(named->getTypeLoc())))))
            return true;
    }
    return false;
}

std::vector<const Expr *> FrameSizes::undecidedChoices(const AstIndex &seen) {
    std::vector<const Expr *> undecided;
    llvm::copy_if(seen.choices, std::back_inserter(undecided), [this](const Expr *choice) {
        const auto *byValue = dyn_cast<ChooseExpr>(choice);
        return byValue != nullptr ? affect(byValue->getCond())
                                  : isUndecided(cast<GenericSelectionExpr>(choice));
    });
    return undecided;
}

} // namespace yieldc
