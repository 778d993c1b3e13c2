#include "cxx/ast/declarators.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/TypeLoc.h>

namespace yieldc::cxx {

using namespace clang;

namespace {

bool isAny(const EditedText &text, Index token, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words, [&](std::string_view word) { return text.is(token, word); });
}

Index declaratorStart(const EditedText &text, Index name) {
    Index start = name;
    for (Index token = name - 1;; --token) {
        if (isAny(text, token, {"*", "&", "&&", "("}))
            start = token;
        else if (!isAny(text, token, {"const", "volatile", "__restrict", "__restrict__"}))
            return start;
    }
}

void readPlaceholder(const EditedText &text, Declarator &declarator) {
    TypeLoc type = declarator.variable->getTypeSourceInfo()->getTypeLoc();
    const bool isDeduced = type.getType()->getContainedDeducedType() != nullptr;
    declarator.isReference = type.getType()->isReferenceType();
    if (!isDeduced)
        return;
    const QualType written = type.getType();
    declarator.isForwarding = written->isRValueReferenceType() &&
                              !written->getPointeeType().hasLocalQualifiers() &&
                              isa<AutoType>(written->getPointeeType());
    for (type = type.getUnqualifiedLoc();
         type.getAs<PointerTypeLoc>() || type.getAs<ReferenceTypeLoc>() ||
         type.getAs<ParenTypeLoc>();
         type = type.getNextTypeLoc().getUnqualifiedLoc())
        declarator.pointers += type.getAs<PointerTypeLoc>() ? 1 : 0;
    const auto placeholder = type.getAs<AutoTypeLoc>();
    declarator.placeholderTokens = text.range(type.getSourceRange());
    declarator.placeholder = !placeholder                   ? Declarator::Placeholder::Template
                             : placeholder.isDecltypeAuto() ? Declarator::Placeholder::DecltypeAuto
                                                            : Declarator::Placeholder::Auto;
    if (!placeholder && written->getContainedAutoType() != nullptr)
        declarator.isUnderstood = false;
}

} // namespace

bool hasAlignedTypedef(QualType type) {
    const auto *alias = type->getBaseElementTypeUnsafe()->getAs<TypedefType>();
    if (alias == nullptr || type->isDependentType() || type->isIncompleteType() ||
        type->isReferenceType() || type->isUndeducedType())
        return false;
    const ASTContext &ast = alias->getDecl()->getASTContext();
    return ast.getTypeAlign(type) > ast.getTypeAlign(type.getCanonicalType());
}

bool hasOwnAlignment(const VarDecl *variable) {
    return variable->hasAttr<AlignedAttr>() || hasAlignedTypedef(variable->getType());
}

Index skipAttribute(const EditedText &text, Index token, bool withGnu) {
    if (text.is(token, "[") && text.is(token + 1, "["))
        return text.skipBrackets(token);
    if (text.is(token, "alignas") || (withGnu && text.is(token, "__attribute__")))
        return text.skipBrackets(token + 1);
    return token;
}

std::vector<Declarator> declaratorsOf(const EditedText &text, const DeclStmt *statement,
                                      Index end) {
    std::vector<Declarator> all;
    const Index begin = text.token(statement->getBeginLoc());
    for (const Decl *declaration : statement->decls()) {
        const auto *variable = dyn_cast<VarDecl>(declaration);
        if (variable == nullptr)
            continue;
        Declarator &each = all.emplace_back();
        each.variable = variable;
        const Index name = text.token(variable->getLocation());
        each.name = {name, text.skipBrackets(name)};
        const Index typeEnd = text.token(variable->getTypeSourceInfo()->getTypeLoc().getEndLoc());
        each.own = {declaratorStart(text, name),
                    typeEnd == none ? each.name.end : std::max(each.name.end, typeEnd + 1)};
        while (skipAttribute(text, each.own.end, /*withGnu=*/true) != each.own.end)
            each.own.end = skipAttribute(text, each.own.end, /*withGnu=*/true);
        each.specifiers = {begin, all.front().own.begin};
        readPlaceholder(text, each);
        // The class of a pointer to member can't be told from the specifiers.
        each.isUnderstood =
            each.isUnderstood && (statement->isSingleDecl() || !text.is(each.own.begin - 1, "::"));
    }
    for (std::size_t i = 0; i < all.size(); ++i) {
        Declarator &each = all[i];
        const Index last = i + 1 < all.size() ? all[i + 1].own.begin - 1 : end;
        const bool isCopy = text.is(each.own.end, "=");
        each.initializer = {each.own.end + (isCopy ? 1 : 0), last};
        each.style = each.initializer.empty() ? Declarator::Style::None
                     : isCopy                 ? Declarator::Style::Copy
                                              : Declarator::Style::Direct;
        each.isUnderstood =
            each.isUnderstood && llvm::none_of(statement->decls(), llvm::IsaPred<FunctionDecl>);
    }
    return all;
}

} // namespace yieldc::cxx
