#include "c/read/declarators.h"

#include <clang/AST/Attr.h>
#include <clang/AST/TypeLoc.h>

namespace yieldc {
namespace {

using namespace clang;

TypeLoc writtenType(const NamedDecl *declaration) {
    const auto *alias = dyn_cast<TypedefNameDecl>(declaration);
    const TypeSourceInfo *info = alias != nullptr
                                     ? alias->getTypeSourceInfo()
                                     : cast<DeclaratorDecl>(declaration)->getTypeSourceInfo();
    return info != nullptr ? info->getTypeLoc() : TypeLoc();
}

// The next part of a declarator; null once the specifiers are reached.
TypeLoc inner(TypeLoc type) {
    const auto atomic = type.getAs<AtomicTypeLoc>();
    return atomic && atomic.getLParenLoc().isValid() ? TypeLoc() : type.getNextTypeLoc();
}

Index declaratorStart(const SourceMap &map, const NamedDecl *declaration) {
    Index start = map.token(declaration->getLocation());
    for (TypeLoc type = writtenType(declaration); type; type = inner(type)) {
        if (const auto pointer = type.getAs<PointerTypeLoc>())
            start = std::min(start, map.token(pointer.getStarLoc()));
        else if (const auto parentheses = type.getAs<ParenTypeLoc>())
            start = std::min(start, map.token(parentheses.getLParenLoc()));
    }
    return start;
}

// Gathers the tokens that belong to the type.
class TypeWords {
public:
    TypeWords(const SourceMap &map, const LocalNameTable &names, const VarDecl *variable)
        : map_(map), names_(names), variable_(variable) {}

    void add(Range range, bool dropsConst, std::vector<Fragment> &fragments) {
        for (Index token = range.begin; token < range.end;) {
            const Index end = endOfWord(token, range);
            if (dropsConst && isAny(token, {"const", "__const", "__const__"}))
                droppedConst = true;
            else if (!isAny(token, {"register", "auto", "__extension__"}) &&
                     !isOwnAttribute({token, end}))
                keep({token, end}, fragments);
            token = end;
        }
    }

    void addAlignment(std::vector<Fragment> &fragments) {
        for (const auto *attribute : variable_->specific_attrs<AlignedAttr>()) {
            Index name = map_.token(attribute->getLocation());
            while (attribute->hasScope() && !isAny(name, {"aligned", "__aligned__"}))
                ++name;
            const Range written{name,
                                map_.is(name + 1, "(") ? map_.skipBrackets(name + 1) : name + 1};
            if (!attribute->isAlignas())
                fragments.emplace_back("__attribute__((");
            keep(written, fragments);
            fragments.emplace_back(attribute->isAlignas() ? " " : ")) ");
        }
    }

    Needs needs;
    bool droppedConst = false;

private:
    [[nodiscard]] bool isAny(Index token, std::initializer_list<std::string_view> words) const {
        return llvm::any_of(words, [&](std::string_view word) { return map_.is(token, word); });
    }

    // A token, or a group that stands or falls as one.
    [[nodiscard]] Index endOfWord(Index token, Range range) const {
        if (const Index type = names_.declarationIn({token, token + 1}); type != none)
            return names_.rangeOf(type).end;
        if (isAny(token, {"__attribute__", "__attribute", "_Alignas", "alignas"}))
            return map_.skipBrackets(token + 1);
        const bool opens = isAny(token, {"(", "[", "{"});
        return opens && map_.skipBrackets(token) <= range.end ? map_.skipBrackets(token)
                                                              : token + 1;
    }

    [[nodiscard]] bool isOwnAttribute(Range word) const {
        return variable_->hasAttrs() &&
               llvm::any_of(variable_->attrs(), [&](const Attr *attribute) {
                   return word.contains(map_.token(attribute->getLocation()));
               });
    }

    void keep(Range word, std::vector<Fragment> &fragments) {
        needs.add(names_.needsOf(word, LocalNameTable::TextKind::Type));
        Range *last = fragments.empty() ? nullptr : std::get_if<Range>(&fragments.back());
        if (last != nullptr && last->end == word.begin)
            last->end = word.end;
        else
            fragments.emplace_back(word);
    }

    const SourceMap &map_;
    const LocalNameTable &names_;
    const VarDecl *variable_;
};

// Whether its tokens alone don't give its type.
bool isDeduced(const SourceMap &map, const VarDecl *variable) {
    const TypeLoc written = writtenType(variable);
    const Index name = map.token(variable->getLocation());
    TypeLoc base = written;
    // The attribute that makes a vector may share its brackets with the variable's own.
    bool makesVector = false;
    for (; inner(base); base = inner(base))
        makesVector = makesVector || base.getAs<VectorTypeLoc>();
    const bool implicitInt = base.getAs<BuiltinTypeLoc>() && map.token(base.getBeginLoc()) == none;
    return variable->getType()->getContainedAutoType() != nullptr || base.getAs<AutoTypeLoc>() ||
           implicitInt || variable->hasAttr<ModeAttr>() || (variable->hasAttrs() && makesVector) ||
           (map.is(name - 1, "(") && map.is(name + 1, ")")) ||
           (written.getType()->isIncompleteArrayType() && !map.is(name + 2, "]"));
}

bool hasVaryingLength(const Context &context, const VarDecl *array) {
    return !context.macros
                .varyingIn(context.program.source,
                           context.map.range(array->getInit()->getSourceRange()))
                .empty();
}

QualType withoutConst(const ASTContext &ast, QualType type) {
    Qualifiers qualifiers;
    const QualType plain = const_cast<ASTContext &>(ast).getUnqualifiedArrayType(type, qualifiers);
    qualifiers.removeConst();
    return ast.getQualifiedType(plain, qualifiers);
}

} // namespace

std::vector<DeclaratorText> splitDeclaration(const SourceMap &map, const DeclStmt *statement) {
    const Range whole = map.range(statement->getSourceRange());
    std::vector<DeclaratorText> parts;
    for (const Decl *declaration : statement->decls()) {
        if (!isa<DeclaratorDecl, TypedefNameDecl>(declaration))
            continue;
        DeclaratorText part;
        part.declaration = cast<NamedDecl>(declaration);
        const Index begin =
            parts.empty() ? declaratorStart(map, part.declaration) : parts.back().whole.end + 1;
        part.specifiers = parts.empty() ? Range{map.declarationStart(whole.begin), begin}
                                        : parts.back().specifiers;
        Index end = begin;
        while (end + 1 < whole.end && !map.is(end, ",") && !map.is(end, "="))
            end = map.skipBrackets(end);
        part.declarator = part.whole = {begin, end};
        if (const auto *variable = dyn_cast<VarDecl>(declaration); variable && variable->hasInit())
            part.whole.end = map.range(variable->getInit()->getSourceRange()).end;
        parts.push_back(part);
    }
    return parts;
}

std::vector<const Expr *> variableBounds(const NamedDecl *declaration) {
    std::vector<const Expr *> bounds;
    for (TypeLoc type = writtenType(declaration); type; type = inner(type))
        if (const auto array = type.getAs<VariableArrayTypeLoc>())
            if (const Expr *size = array.getTypePtr()->getSizeExpr())
                bounds.push_back(size);
    return bounds;
}

Type spellVariable(const Context &context, const LocalNameTable &names,
                   const DeclaratorText &text) {
    const SourceMap &map = context.map;
    const auto *variable = cast<VarDecl>(text.declaration);
    const QualType declared = variable->getType();
    const bool dropsConst = context.ast.getBaseElementType(declared).isConstQualified() &&
                            !names.isInTypeQuery(variable);
    TypeWords words(map, names, variable);
    Type type;
    if (isDeduced(map, variable)) {
        const QualType kept = dropsConst ? withoutConst(context.ast, declared) : declared;
        const bool isLikeItsValue = isa<AutoType>(declared) && declared->isArithmeticType();
        type = isLikeItsValue ? names.speller().holderOf(variable->getInit(), kept.getQualifiers())
                              : names.speller().object(kept);
    } else {
        const Index name = map.token(variable->getLocation());
        Index afterStar = name;
        while (afterStar > text.declarator.begin && !map.is(afterStar - 1, "*"))
            --afterStar;
        words.add(text.specifiers, dropsConst && afterStar == text.declarator.begin, type.before);
        type.before.emplace_back(" ");
        words.add({text.declarator.begin, afterStar}, false, type.before);
        words.add({afterStar, name}, dropsConst, type.before);
        Index rest = name + 1;
        if (writtenType(variable).getType()->isIncompleteArrayType()) {
            const auto size =
                context.ast.getAsConstantArrayType(declared)->getSize().getZExtValue();
            type.after.emplace_back("[" + std::to_string(size) + "]");
            rest += 2;
        }
        words.add({rest, text.declarator.end}, false, type.after);
        names.speller().describe(
            words.droppedConst ? withoutConst(context.ast, declared) : declared, type);
    }
    words.addAlignment(type.alignment);
    type.needs.add(words.needs);
    type.align = std::max<std::uint64_t>(type.align,
                                         variable->getMaxAlignment() / context.ast.getCharWidth());
    if (writtenType(variable).getType()->isIncompleteArrayType() &&
        hasVaryingLength(context, variable))
        type.needs.obstacle = "takes its length from a macro that depends on the compiler";
    const bool takesClangsLength =
        isDeduced(map, variable) || writtenType(variable).getType()->isIncompleteArrayType();
    if (takesClangsLength && context.frameSizes.affectLengthIn(variable))
        type.needs.obstacle = context.frameSizes.unknownLength();
    // A field gets its value from a compound literal, and Clang miscompiles an #embed in one.
    if (names.holdsEmbed(text.whole))
        type.needs.obstacle = "gets its value from an #embed";
    if (declared->isArrayType() && variable->hasInit() &&
        isa<CompoundLiteralExpr>(variable->getInit()->IgnoreParenImpCasts()))
        type.needs.obstacle = "is an array that gets its value from a compound literal";
    if (declared->isVariablyModifiedType())
        type.needs.obstacle = "has a variable-length array type";
    else if (variable->hasAttr<AsmLabelAttr>())
        type.needs.obstacle = "is tied to a register";
    return type;
}

} // namespace yieldc
