#include "cxx/ast/declarators.h"

#include "cxx/ast/spelling.h"
#include "parse/annotations.h"

#include <clang/AST/Attr.h>
#include <clang/AST/TypeLoc.h>

namespace yieldc::cxx {

using namespace clang;

namespace {

bool isAny(const Text &text, Index token, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words, [&](std::string_view word) { return text.is(token, word); });
}

// The token after the attribute that starts here, or the same token.
Index skipAttribute(const Text &text, Index token, bool withGnu) {
    if (text.is(token, "[") && text.is(token + 1, "["))
        return text.skipBrackets(token);
    if (text.is(token, "alignas") || (withGnu && text.is(token, "__attribute__")))
        return text.skipBrackets(token + 1);
    return token;
}

Index declaratorStart(const Text &text, Index name) {
    Index start = name;
    for (Index token = name - 1;; --token) {
        if (isAny(text, token, {"*", "&", "&&", "("}))
            start = token;
        else if (!isAny(text, token, {"const", "volatile", "__restrict", "__restrict__"}))
            return start;
    }
}

void readPlaceholder(const Text &text, Declarator &declarator) {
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

std::vector<Edit> withoutAttributes(const Text &text, const Declarator &declarator, Range range) {
    const bool withGnu =
        declarator.variable->hasAttr<AlignedAttr>() || hasAnnotation(declarator.variable);
    std::vector<Edit> edits;
    for (Index token = range.begin; token < range.end;) {
        const Index next =
            text.is(token, "register") ? token + 1 : skipAttribute(text, token, withGnu);
        if (next != token)
            edits.push_back({{token, next}, {}});
        if (text.is(token, "constexpr"))
            edits.push_back({{token, token + 1}, "const"});
        // The body of a class has attributes of its own.
        token = next != token ? next : text.is(token, "{") ? text.skipBrackets(token) : token + 1;
    }
    return edits;
}

} // namespace

std::vector<Declarator> declaratorsOf(const Text &text, const DeclStmt *statement, Index end) {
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
        while (skipAttribute(text, each.own.end, true) != each.own.end)
            each.own.end = skipAttribute(text, each.own.end, true);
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

Code typeSpecifiers(const Text &text, const Declarator &declarator, const Code &deduced) {
    std::vector<Edit> edits = withoutAttributes(text, declarator, declarator.specifiers);
    if (declarator.placeholder != Declarator::Placeholder::None)
        edits.push_back({declarator.placeholderTokens, deduced});
    return text.spliced(declarator.specifiers, std::move(edits));
}

Code asTypedef(const Text &text, const Declarator &declarator, const Code &specifiers,
               const std::string &name) {
    std::vector<Edit> edits = withoutAttributes(text, declarator, declarator.own);
    edits.push_back({declarator.name, name});
    return "typedef " + specifiers + " " + text.spliced(declarator.own, std::move(edits)) + "; ";
}

std::optional<Code> asTypeName(const Text &text, const Declarator &declarator,
                               const Code &specifiers) {
    if (text.is(declarator.name.begin - 1, "("))
        return std::nullopt; // without the name, `int (x)` is a function
    for (const Range range : {declarator.specifiers, declarator.own})
        for (Index token = range.begin; token < range.end; ++token)
            if (isAny(text, token, {"__attribute__", "__attribute", "__extension__"}))
                return std::nullopt;
    if (declarator.own.begin == declarator.name.begin && declarator.own.end == declarator.name.end)
        return specifiers;
    if (declarator.own.end == declarator.name.end) {
        const Range prefix{declarator.own.begin, declarator.name.begin};
        return specifiers + " " + text.spliced(prefix, withoutAttributes(text, declarator, prefix));
    }
    std::vector<Edit> edits = withoutAttributes(text, declarator, declarator.own);
    edits.push_back({declarator.name, {}});
    return specifiers + " " + text.spliced(declarator.own, std::move(edits));
}

Code deducedFrom(const Declarator &declarator, const Code &expressionType) {
    if (declarator.placeholder != Declarator::Placeholder::Auto || declarator.isForwarding)
        return expressionType;
    const std::string how = declarator.isReference                        ? "auto_reference<"
                            : isa<DecompositionDecl>(declarator.variable) ? "decomposed<"
                                                                          : "auto_object<";
    return "yc::impl::" + how + expressionType +
           (declarator.pointers == 0 ? "" : ", " + std::to_string(declarator.pointers)) + ">";
}

Code alignmentOf(const Text &text, const VarDecl *variable) {
    const ASTContext &ast = variable->getASTContext();
    Code strictest;
    for (const auto *attribute : variable->specific_attrs<AlignedAttr>()) {
        Code each;
        if (!attribute->isAlignmentExpr())
            each = "alignof(" + spellAsWritten(ast, attribute->getAlignmentType()->getType()) + ")";
        else if (const Expr *value = attribute->getAlignmentExpr())
            each = "(" + repeated(text.code(value)) + ")";
        else
            each = "__BIGGEST_ALIGNMENT__";
        strictest = strictest.empty() ? each : "yc::impl::larger(" + strictest + ", " + each + ")";
    }
    return strictest;
}

} // namespace yieldc::cxx
