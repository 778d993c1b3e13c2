#include "cxx/rewrite/declared_types.h"

#include "cxx/ast/spelling.h"
#include "parse/annotations.h"

#include <clang/AST/Attr.h>

namespace yieldc::cxx {

using namespace clang;

namespace {

// Whether an attribute is a part of the type, and says nothing of the variable.
bool makesType(const EditedText &text, Range attribute) {
    for (Index token = attribute.begin; token < attribute.end; ++token)
        for (const char *name : {"vector_size", "__vector_size__", "mode", "__mode__"})
            if (text.is(token, name) && text.is(token + 1, "("))
                return true;
    return false;
}

std::vector<TokenEdit> withoutAttributes(const EditedText &text, const Declarator &declarator,
                                         Range range) {
    const VarDecl *variable = declarator.variable;
    const bool withGnu = variable->hasAttr<AlignedAttr>() || variable->hasAttr<CleanupAttr>() ||
                         hasAnnotation(variable);
    std::vector<TokenEdit> edits;
    for (Index token = range.begin; token < range.end;) {
        const Index next =
            text.is(token, "register") ? token + 1 : skipAttribute(text, token, withGnu);
        if (next != token && !makesType(text, {token, next}))
            edits.push_back({{token, next}, {}});
        if (text.is(token, "constexpr"))
            edits.push_back({{token, token + 1}, "const"});
        // The body of a class has attributes of its own.
        token = next != token ? next : text.is(token, "{") ? text.skipBrackets(token) : token + 1;
    }
    return edits;
}

} // namespace

Code typeSpecifiers(const EditedText &text, const Declarator &declarator, const Code &deduced) {
    std::vector<TokenEdit> edits = withoutAttributes(text, declarator, declarator.specifiers);
    if (declarator.placeholder != Declarator::Placeholder::None)
        edits.push_back({declarator.placeholderTokens, deduced});
    return text.spliced(declarator.specifiers, std::move(edits));
}

Code asTypedef(const EditedText &text, const Declarator &declarator, const Code &specifiers,
               const std::string &name) {
    std::vector<TokenEdit> edits = withoutAttributes(text, declarator, declarator.own);
    edits.push_back({declarator.name, name});
    return "typedef " + specifiers + " " + text.spliced(declarator.own, std::move(edits)) + "; ";
}

std::optional<Code> asTypeName(const EditedText &text, const Declarator &declarator,
                               const Code &specifiers) {
    if (text.is(declarator.name.begin - 1, "("))
        return std::nullopt; // without the name, `int (x)` is a function
    for (const Range range : {declarator.specifiers, declarator.own})
        for (Index token = range.begin; token < range.end; ++token)
            if (text.is(token, "__attribute__") || text.is(token, "__attribute") ||
                text.is(token, "__extension__"))
                return std::nullopt;
    if (declarator.own.begin == declarator.name.begin && declarator.own.end == declarator.name.end)
        return specifiers;
    if (declarator.own.end == declarator.name.end) {
        const Range prefix{declarator.own.begin, declarator.name.begin};
        return specifiers + " " + text.spliced(prefix, withoutAttributes(text, declarator, prefix));
    }
    std::vector<TokenEdit> edits = withoutAttributes(text, declarator, declarator.own);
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

Code alignmentOf(const EditedText &text, const VarDecl *variable) {
    const ASTContext &ast = variable->getASTContext();
    // A template argument loses the attributes of its typedef.
    Code strictest =
        hasAlignedTypedef(variable->getType())
            ? std::to_string(ast.getTypeAlignInChars(variable->getType()).getQuantity())
            : "";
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
