#include "c/read/shapes.h"

#include <clang/AST/Attr.h>
#include <llvm/ADT/StringExtras.h>

namespace yieldc {
namespace {

using namespace clang;

constexpr StringRef saverPrefix = "yc_saver_of_";

// The typedefs that a type is written with, outermost first.
std::vector<const TypedefNameDecl *> aliasesOf(QualType type) {
    std::vector<const TypedefNameDecl *> aliases;
    while (const auto *alias = type->getAs<TypedefType>()) {
        aliases.push_back(alias->getDecl());
        type = alias->desugar();
    }
    return aliases;
}

// These look like plain numbers or pointers on some targets, but mean nothing in another process.
std::string boundToProcess(QualType type) {
    for (const TypedefNameDecl *alias : aliasesOf(type))
        if (llvm::is_contained({"jmp_buf", "sigjmp_buf", "va_list", "__builtin_va_list",
                                "ucontext_t", "pthread_t", "yc_task"},
                               alias->getName()))
            return alias->getNameAsString();
    const RecordDecl *record = type->getAsRecordDecl();
    const bool isRuntimes = record != nullptr && record->getName().starts_with("yc_") &&
                            !record->getName().starts_with("yc_in_");
    return isRuntimes ? record->getNameAsString() : "";
}

void addConstants(const EnumDecl *enumeration, Shape &shape) {
    const bool isLocal = enumeration->getParentFunctionOrMethod() != nullptr;
    for (const EnumConstantDecl *constant : enumeration->enumerators()) {
        const llvm::APSInt &value = constant->getInitVal();
        const std::string number = llvm::toString(value, 10);
        const std::string digits = number + (value.isNegative() ? "" : "U");
        shape.constants.push_back(
            {constant->getNameAsString(), isLocal ? digits : constant->getNameAsString(), number});
    }
}

// A member that only other flags give it would be left out of every save.
std::vector<std::string> conditionsThatChange(const Context &context, const RecordDecl *record) {
    const SourceManager &sources = context.ast.getSourceManager();
    std::vector<std::string> conditions;
    for (const IfCondition *condition : context.macros.testableAt(
             context.macros.directives.conditionsInside(record->getSourceRange()),
             sources.getLocForEndOfFile(sources.getMainFileID())))
        conditions.push_back(condition->held == true ? "!(" + condition->text + ")"
                                                     : condition->text);
    return conditions;
}

} // namespace

bool hasFixedLayout(QualType type) {
    const RecordDecl *record = type->getAsRecordDecl();
    return type->isObjectType() && !type->isIncompleteType() && !type->isVariablyModifiedType() &&
           (record == nullptr || !record->hasFlexibleArrayMember());
}

ShapeReader::ShapeReader(Context &context)
    : context_(context), shapes_(context.program.saving.shapes) {
    for (const Decl *declaration : context.ast.getTranslationUnitDecl()->decls()) {
        const auto *attribute = declaration->getAttr<AnnotateAttr>();
        if (attribute == nullptr || attribute->getAnnotation() != "yieldc.saves")
            continue;
        // Its argument is `sizeof(__typeof__(T) *)`.
        const auto *size =
            cast<UnaryExprOrTypeTraitExpr>((*attribute->args_begin())->IgnoreImplicit());
        addSaver(cast<VarDecl>(declaration), size->getArgumentType()->getPointeeType());
    }
}

void ShapeReader::addSaver(const VarDecl *variable, QualType type) {
    const std::vector<const TypedefNameDecl *> aliases = aliasesOf(type);
    const bool isByAlias = !aliases.empty() && !type->isRecordType();
    const Saver saver{type, isByAlias ? aliases[0] : nullptr, variable->getNameAsString()};
    if (llvm::any_of(savers_, [&](const Saver &other) {
            return other.alias == saver.alias &&
                   context_.ast.hasSameUnqualifiedType(other.type, type);
        }))
        context_.error(variable->getLocation(), "this type has a YC_SAVE_TYPE already; keep one");
    savers_.push_back(saver);
}

const ShapeReader::Saver *ShapeReader::saverFor(QualType type) const {
    const ASTContext &ast = context_.ast;
    for (const TypedefNameDecl *alias : aliasesOf(type))
        for (const Saver &saver : savers_)
            if (saver.alias != nullptr &&
                saver.alias->getCanonicalDecl() == alias->getCanonicalDecl())
                return &saver;
    for (const Saver &saver : savers_)
        if (saver.alias == nullptr && ast.hasSameUnqualifiedType(saver.type, type))
            return &saver;
    return nullptr;
}

const FunctionDecl *ShapeReader::ownerOfFrame(QualType type) const {
    const RecordDecl *record = type->getAsRecordDecl();
    StringRef name = record != nullptr ? record->getName() : "";
    if (!name.consume_front("yc_frame_"))
        return name == "yc_unlowered_frame" ? frameOwner(type) : nullptr;
    const ASTContext &ast = context_.ast;
    return ast.getTranslationUnitDecl()->lookup(&ast.Idents.get(name)).find_first<FunctionDecl>();
}

std::string ShapeReader::nameOf(QualType type) const {
    if (const FunctionDecl *owner = ownerOfFrame(type))
        return "yc_frame(" + owner->getNameAsString() + ")";
    Qualifiers dropped;
    const QualType plain = context_.ast.getUnqualifiedArrayType(type.getCanonicalType(), dropped);
    PrintingPolicy policy(LangOptions{});
    policy.AnonymousTagLocations = false;
    return plain.getAsString(policy);
}

Index ShapeReader::read(QualType type, Purpose purpose) {
    const Saver *saver = purpose != Purpose::Layout ? saverFor(type) : nullptr;
    const bool isFrame = ownerOfFrame(type) != nullptr;
    if (purpose == Purpose::Variable && !isFrame)
        purpose = Purpose::Part;
    // However a struct is spelled, its table is written once.
    const bool isPlainTag = type->getAsTagDecl() != nullptr && saver == nullptr && !isFrame &&
                            boundToProcess(type).empty();
    const std::pair key{
        (isPlainTag ? type.getCanonicalType().getUnqualifiedType() : type).getAsOpaquePtr(),
        purpose};
    if (const auto found = known_.find(key); found != known_.end())
        return found->second;
    Shape shape = saver != nullptr ? withSaver(type, *saver) : describe(type, purpose);
    shapes_.push_back(std::move(shape));
    return known_[key] = shapes_.size() - 1;
}

Shape ShapeReader::withSaver(QualType type, const Saver &saver) {
    const bool isPointer = type->isPointerType() && !type->isFunctionPointerType();
    Shape shape = describe(type, isPointer ? Purpose::Part : Purpose::Layout);
    if (isPointer && hasFixedLayout(type->getPointeeType()) && shape.isTargetComplete)
        shape.element = layoutOf(type->getPointeeType());
    shape.saver = saver.symbol;
    shape.saverName = saver.symbol.substr(saverPrefix.size());
    shape.refusal.clear();
    return shape;
}

void ShapeReader::inheritRefusal(Index part, const std::string &path, Shape &shape) const {
    if (shape.refusal.empty() && !shapes_[part].refusal.empty()) {
        shape.refusedPart = path + shapes_[part].refusedPart;
        shape.refusal = shapes_[part].refusal;
    }
}

Shape ShapeReader::describe(QualType type, Purpose purpose) {
    const ASTContext &ast = context_.ast;
    const bool isValue = purpose != Purpose::Layout;
    const RecordDecl *record = type->getAsRecordDecl();
    const FunctionDecl *owner = ownerOfFrame(type);
    const std::string bound = boundToProcess(type);
    Shape shape;
    shape.name = nameOf(type);
    if (isCoroutine(owner) && purpose == Purpose::Variable) {
        shape.kind = Shape::Kind::Frame;
        shape.coroutine = context_.coroutineIndex(owner);
    } else if (owner != nullptr) {
        shape.refusal = "is a frame that is no variable of its own";
    } else if (!bound.empty()) {
        shape.refusal = "is a " + bound;
    } else if (const ConstantArrayType *array = ast.getAsConstantArrayType(type)) {
        shape.kind = Shape::Kind::Array;
        shape.length = array->getSize().getZExtValue();
        shape.element = read(array->getElementType(), purpose);
        inheritRefusal(shape.element, "[0]", shape);
    } else if (record != nullptr && record->getDefinition() != nullptr) {
        shape.kind = record->isUnion() ? Shape::Kind::Union : Shape::Kind::Struct;
        shape.refusal = record->isUnion() ? "is a union" : "";
        addMembers(record->getDefinition(), purpose, shape);
        if (isValue)
            shape.conditions = conditionsThatChange(context_, record->getDefinition());
    } else if (isValue) {
        describeScalar(type, shape);
    }
    if (!isValue)
        shape.refusal.clear();
    return shape;
}

// The members of one without a name count as those of the struct around it.
void ShapeReader::addMembers(const RecordDecl *record, Purpose purpose, Shape &shape) {
    const ASTContext &ast = context_.ast;
    for (const FieldDecl *field : record->fields()) {
        const QualType type = field->getType();
        const std::string name = field->getNameAsString();
        if (field->isAnonymousStructOrUnion()) {
            if (type->isUnionType() && shape.refusal.empty())
                shape.refusal = "holds a union without a name";
            shape.kind = type->isUnionType() ? Shape::Kind::Union : shape.kind;
            addMembers(type->getAsRecordDecl(), purpose, shape);
            continue;
        }
        if (name.empty() || type->isIncompleteArrayType() || ast.getTypeSize(type) == 0 ||
            (field->isBitField() && purpose == Purpose::Layout))
            continue;
        ShapeMember member{name, read(type, purpose), 0, type.isConstQualified()};
        inheritRefusal(member.shape, "." + name, shape);
        if (field->isBitField()) {
            member.width = field->getBitWidth()->EvaluateKnownConstInt(ast).getZExtValue();
            if (shape.refusal.empty() && !shapes_[member.shape].saver.empty()) {
                shape.refusedPart = "." + name;
                shape.refusal = "is a bit-field of a type that needs a saver";
            }
        }
        shape.members.push_back(std::move(member));
    }
}

void ShapeReader::describeScalar(QualType type, Shape &shape) {
    const ASTContext &ast = context_.ast;
    const auto *builtin = type->getAs<BuiltinType>();
    const auto is = [builtin](std::initializer_list<BuiltinType::Kind> kinds) {
        return builtin != nullptr && llvm::is_contained(kinds, builtin->getKind());
    };
    const auto *complex = type->getAs<ComplexType>();
    const auto *enumeration = dyn_cast_or_null<EnumDecl>(type->getAsTagDecl());
    shape.bits = hasFixedLayout(type) ? ast.getTypeSize(type) : 0;
    shape.isSigned = type->isSignedIntegerOrEnumerationType();
    if (type->isFunctionPointerType()) {
        shape.kind = Shape::Kind::FunctionPointer;
    } else if (type->isPointerType() && !type->getPointeeType().hasAddressSpace()) {
        const QualType target = type->getPointeeType();
        shape.kind = Shape::Kind::Pointer;
        shape.target = nameOf(target);
        shape.isTargetComplete = !target->isIncompleteType() && !target->isVariablyModifiedType() &&
                                 ownerOfFrame(target) == nullptr;
    } else if (enumeration != nullptr && shape.bits <= 64) {
        shape.kind = Shape::Kind::Enum;
        addConstants(enumeration, shape);
    } else if (is({BuiltinType::Bool})) {
        shape.kind = Shape::Kind::Bool;
    } else if (is({BuiltinType::Char_S, BuiltinType::Char_U})) {
        shape.kind = Shape::Kind::Char;
    } else if (builtin != nullptr && builtin->isInteger()) {
        shape.kind = Shape::Kind::Integer;
        if (is({BuiltinType::Int128, BuiltinType::UInt128}))
            shape.saver = shape.isSigned ? "yc_int128_saver" : "yc_unsigned_int128_saver";
    } else if (is({BuiltinType::Float, BuiltinType::Double, BuiltinType::LongDouble})) {
        shape.kind = Shape::Kind::Float;
        shape.saver = is({BuiltinType::LongDouble}) ? "yc_long_double_saver" : "";
    } else if (complex != nullptr && (ast.hasSameType(complex->getElementType(), ast.FloatTy) ||
                                      ast.hasSameType(complex->getElementType(), ast.DoubleTy))) {
        shape.kind = Shape::Kind::Complex;
    } else {
        shape.refusal = "has the type " + inQuotes(type.getAsString());
    }
}

} // namespace yieldc
