#include "c/read/type_speller.h"

#include "parse/arithmetic_types.h"

#include <clang/Basic/TargetInfo.h>

namespace yieldc {
namespace {

using namespace clang;

constexpr char nameMark = '\1';

std::string qualifierWords(Qualifiers qualifiers) {
    return std::string(qualifiers.hasConst() ? "const " : "") +
           (qualifiers.hasVolatile() ? "volatile " : "") +
           (qualifiers.hasRestrict() ? "__restrict " : "");
}

std::string bound(const std::string &inner) {
    return inner.starts_with('*') ? "(" + inner + ")" : inner;
}

bool isLocal(const Decl *declaration) {
    return declaration->getParentFunctionOrMethod() != nullptr;
}

} // namespace

void TypeSpeller::requireAt(const NamedDecl *declaration, Needs &needs) const {
    const SourceMap::Origin origin = context_.map.origin(declaration->getLocation());
    if (origin.offset == none)
        return;
    needs.readyOffset = std::max(needs.readyOffset, origin.offset + 1);
    if (origin.include != none)
        needs.includes.insert(origin.include);
    else if (needs.privateName.empty())
        needs.privateName = declaration->getNameAsString();
}

void TypeSpeller::require(const NamedDecl *declaration, Needs &needs) const {
    const auto *record = dyn_cast<RecordDecl>(declaration);
    const auto *function = dyn_cast<FunctionDecl>(declaration);
    if (record != nullptr && record->getIdentifier() != nullptr) {
        needs.forwardTags.insert(record->getKindName().str() + " " + record->getNameAsString());
    } else if (isCoroutine(function)) {
        needs.frames.insert(context_.coroutineIndex(function));
        const FunctionDecl *definition = function->getDefinition();
        Needs place;
        requireAt(definition != nullptr ? definition : function, place);
        if (function->isExternallyVisible())
            place.privateName.clear();
        needs.add(place);
    } else {
        const auto *first = cast<NamedDecl>(declaration->getCanonicalDecl());
        const auto *variable = dyn_cast<VarDecl>(first);
        // A later declaration may give an array its length.
        requireAt(variable != nullptr && variable->getType()->isIncompleteArrayType() ? declaration
                                                                                      : first,
                  needs);
    }
}

void TypeSpeller::requireComplete(QualType type, Needs &needs) const {
    const TagDecl *tag = context_.ast.getBaseElementType(type)->getAsTagDecl();
    if (tag != nullptr && !isLocal(tag) && tag->getDefinition() != nullptr)
        requireAt(tag->getDefinition(), needs);
}

std::string TypeSpeller::tagName(const TagDecl *tag, Needs &needs) const {
    const std::string keyword = tag->getKindName().str() + " ";
    if (tags_ != nullptr) {
        if (const auto found = tags_->find(tag->getCanonicalDecl()); found != tags_->end()) {
            needs.declarations.insert(found->second.declaration);
            return keyword + found->second.name;
        }
    }
    if (tag->getIdentifier() != nullptr && !tag->isImplicit()) {
        require(tag, needs);
        return keyword + tag->getNameAsString();
    }
    if (const TypedefNameDecl *alias = tag->getTypedefNameForAnonDecl()) {
        require(alias, needs);
        return alias->getNameAsString();
    }
    if (const auto *enumeration = dyn_cast<EnumDecl>(tag))
        return enumeration->getIntegerType().getAsString();
    needs.obstacle = "uses a " + keyword + "type that has no name";
    return "int";
}

std::string TypeSpeller::spellFunction(const FunctionType *type, const std::string &inner,
                                       Needs &needs) const {
    if (type->getCallConv() != context_.ast.getTargetInfo().getDefaultCallingConv() ||
        type->getHasRegParm())
        needs.obstacle = "uses a function type with its own calling convention";
    std::string list;
    if (const auto *prototype = dyn_cast<FunctionProtoType>(type)) {
        for (const QualType parameter : prototype->param_types()) {
            // Here, as in any prototype, an array may stand for the pointer that it decays to.
            const auto *decayed = dyn_cast<DecayedType>(parameter);
            const bool named = decayed != nullptr && !parameter->isVariablyModifiedType();
            list += list.empty() ? "" : ", ";
            list +=
                StringRef(spell(named ? decayed->getOriginalType() : parameter, "", needs)).rtrim();
        }
        list += prototype->isVariadic() ? (list.empty() ? "..." : ", ...")
                                        : (list.empty() ? "void" : "");
    }
    return spell(type->getReturnType(), bound(inner) + "(" + list + ")", needs);
}

std::string TypeSpeller::spell(QualType type, std::string inner, Needs &needs) const {
    const ASTContext &ast = context_.ast;
    const Qualifiers qualifiers = type.getLocalQualifiers();
    const clang::Type *plain = type.getTypePtr();
    const auto named = [&](const std::string &name) {
        return qualifierWords(qualifiers) + name + " " + inner;
    };

    if (qualifiers.hasAddressSpace())
        needs.obstacle = "uses a type in a named address space";
    if (const auto *alias = dyn_cast<TypedefType>(plain); alias && !isLocal(alias->getDecl())) {
        require(alias->getDecl(), needs);
        return named(alias->getDecl()->getNameAsString());
    }
    if (const FunctionDecl *owner = isa<TypeOfExprType>(plain) ? frameOwner(type) : nullptr) {
        require(owner, needs);
        return named("yc_frame(" + owner->getNameAsString() + ")");
    }
    if (const auto *decayed = dyn_cast<DecayedType>(plain)) {
        // Where va_list is an array, its element type has no name that every compiler knows.
        if (ast.hasSameType(decayed->getOriginalType(), ast.getBuiltinVaListType()))
            return named("__typeof__(&**(__builtin_va_list *)0)");
    }
    if (const QualType desugared = plain->getLocallyUnqualifiedSingleStepDesugaredType();
        desugared.getTypePtr() != plain)
        return spell(ast.getQualifiedType(desugared, qualifiers), std::move(inner), needs);

    if (const auto *pointer = dyn_cast<PointerType>(plain))
        return spell(pointer->getPointeeType(), "*" + qualifierWords(qualifiers) + inner, needs);
    if (const auto *array = dyn_cast<ArrayType>(plain)) {
        const auto *sized = dyn_cast<ConstantArrayType>(array);
        if (isa<VariableArrayType>(array))
            needs.obstacle = "uses a variable-length array type";
        requireComplete(array->getElementType(), needs);
        const std::string size = sized ? std::to_string(sized->getSize().getZExtValue()) : "";
        return spell(ast.getQualifiedType(array->getElementType(), qualifiers),
                     bound(inner) + "[" + size + "]", needs);
    }
    if (const auto *function = dyn_cast<FunctionType>(plain))
        return spellFunction(function, inner, needs);
    if (const auto *tag = dyn_cast<TagType>(plain))
        return named(tagName(tag->getDecl(), needs));
    if (const auto *atomic = dyn_cast<AtomicType>(plain))
        return named("_Atomic(" + spell(atomic->getValueType(), "", needs) + ")");
    if (plain->isBooleanType())
        return named("yc_bool");
    if (plain->isNullPtrType())
        return named("typeof(nullptr)");
    return named(QualType(plain, 0).getCanonicalType().getAsString(ast.getPrintingPolicy()));
}

void TypeSpeller::describe(QualType type, Type &result) const {
    const ASTContext &ast = context_.ast;
    if (!type->isIncompleteType() && type->isConstantSizeType()) {
        result.bytes = ast.getTypeSizeInChars(type).getQuantity();
        result.align = ast.getTypeAlignInChars(type).getQuantity();
    }
    const auto *record = type->getAs<RecordType>();
    result.isArray = type->isArrayType();
    result.hasFlexibleArray =
        record != nullptr && type->getAsRecordDecl()->hasFlexibleArrayMember();
    result.isConst = ast.getBaseElementType(type).isConstQualified();
    result.isRestrict = ast.getBaseElementType(type).isRestrictQualified();
    result.assignable = !type->isArrayType() && !type.isConstQualified() &&
                        (record == nullptr || !record->hasConstFields());
    result.fitsRegister = result.assignable && !type.isVolatileQualified() &&
                          (type->isScalarType() || type->isVectorType());
    result.canonicalName = type.getCanonicalType().getUnqualifiedType().getAsString();
    result.parsed = type.getAsOpaquePtr();
    requireComplete(type, result.needs);
}

Type TypeSpeller::object(QualType type) const {
    Type result;
    const std::string text = spell(type, {nameMark}, result.needs);
    const std::size_t mark = text.find(nameMark);
    result.before = {text.substr(0, mark)};
    result.after = {text.substr(mark + 1)};
    describe(type, result);
    return result;
}

Type TypeSpeller::value(QualType type) const {
    if (const auto *typeOf = dyn_cast<TypeOfType>(type))
        type = typeOf->desugar();
    if (isa<DecayedType>(type)) // as from `a[const]`
        type = type.getUnqualifiedType();
    return object(type.getLocalUnqualifiedType());
}

Type TypeSpeller::holderOf(const Expr *value, Qualifiers qualifiers) const {
    const ASTContext &ast = context_.ast;
    value = beforeWidening(ast, value);
    const auto arithmetic = arithmeticTypeOf(ast, value);
    const QualType type =
        arithmetic && !arithmetic->isConverted ? arithmetic->operands.front() : value->getType();
    Type result =
        qualifiers.empty() ? this->value(type) : object(ast.getQualifiedType(type, qualifiers));
    if (!arithmetic || !arithmetic->isConverted)
        return result;
    std::string sum;
    for (const QualType operand : arithmetic->operands)
        sum += " + (" + StringRef(spell(operand, "", result.needs)).rtrim().str() + ")0";
    // A lone operand keeps its plus, which promotes it.
    sum.erase(0, arithmetic->operands.size() > 1 ? 3 : 1);
    result.before = {qualifierWords(qualifiers) + "__typeof__(" + sum + ") "};
    return result;
}

} // namespace yieldc
