// A declaration may have to be taken apart, so each of its declarators gets a Node.
#include "c/read/body_builder.h"
#include "c/read/caveats.h"

namespace yieldc {
namespace {

using namespace clang;

bool isZero(const Expr *code) {
    code = code->IgnoreParenImpCasts();
    if (const auto *list = dyn_cast<InitListExpr>(code)) {
        list = list->getSyntacticForm() != nullptr ? list->getSyntacticForm() : list;
        return llvm::all_of(list->inits(), isZero);
    }
    const auto *number = dyn_cast<IntegerLiteral>(code);
    return number != nullptr && number->getValue().isZero();
}

} // namespace

Node BodyBuilder::declaration(const DeclStmt *code) {
    Node node;
    node.kind = Kind::Declaration;
    node.range = rangeOf(code);
    node.range.begin = context_.map.declarationStart(node.range.begin);
    for (const DeclaratorText &text : splitDeclaration(context_.map, code))
        node.children.push_back(declarator(text));
    unshadowSpecifiers(node);
    checkSharedBounds(node);
    // As a static it needs no initialising, which a resume would skip.
    const auto isConstant = [](const Decl *declared) {
        const auto *variable = dyn_cast<VarDecl>(declared);
        return variable != nullptr && variable->isConstexpr() && variable->hasLocalStorage();
    };
    for (Index token = node.range.begin; token < node.range.end; ++token)
        if (context_.map.is(token, "constexpr") && llvm::any_of(code->decls(), isConstant))
            context_.program.edits.push_back({{token, token + 1}, "static constexpr"});
    return node;
}

// Taken apart, the declaration would evaluate a bound in its typeof once for each part.
void BodyBuilder::checkSharedBounds(const Node &declaration) {
    const auto hasControl = [](const Node &part) {
        return std::ranges::any_of(part.children, &Node::holdsControl);
    };
    if (declaration.children.size() < 2 || std::ranges::none_of(declaration.children, hasControl))
        return;
    const auto bound = llvm::find_if(seen_.variableBounds, [&](SourceRange each) {
        return declaration.children[0].specifiers.contains(context_.map.token(each.getBegin()));
    });
    if (bound != seen_.variableBounds.end())
        context_.error(bound->getBegin(), "several names share this bound in a declaration that "
                                          "suspends; give the type a typedef first");
}

// Taken apart, `item item, other;` repeats a name that its first part hides, unless that moves.
void BodyBuilder::unshadowSpecifiers(const Node &declaration) {
    for (const Node &part : declaration.children) {
        if (part.id == none || &part == &declaration.children.back())
            continue;
        Variable &variable = body_.variables[part.id];
        for (const auto &[token, mention] : names_.mentionsIn(part.specifiers))
            if (context_.map.is(token, variable.name) &&
                !isa_and_nonnull<TagDecl>(mention.declaration))
                variable.needsField = true;
    }
}

Node BodyBuilder::declarator(const DeclaratorText &text) {
    Node node;
    node.kind = Kind::Declarator;
    node.range = text.whole;
    node.specifiers = text.specifiers;
    node.extra = names_.declarationIn(text.specifiers);
    for (const Expr *bound : variableBounds(text.declaration))
        if (text.declarator.contains(rangeOf(bound).begin))
            node.children.push_back(expression(bound, Access::Read));
    if (isa<TypedefNameDecl>(text.declaration) &&
        std::ranges::any_of(node.children, &Node::holdsControl))
        context_.error(text.declaration->getLocation(),
                       "yieldc can't suspend in this array bound; compute it in a variable first");
    node.id = variables_.declare(text);
    const Expr *value = node.id != none ? cast<VarDecl>(text.declaration)->getInit() : nullptr;
    node.children.push_back(value != nullptr ? expression(value, Access::Escape) : Node());
    if (value != nullptr) {
        node.zeroes = isa<InitListExpr>(value) && isZero(value);
        if (isa<InitListExpr>(value)) {
            findOwnReads(node, node.children.back(), false);
            note(checkOwnAddress(cast<VarDecl>(text.declaration), node.id, operands_));
        }
        // Part of the initialiser will come before the declaration.
        if (node.children.back().holdsControl)
            for (const auto &[token, mention] : names_.mentionsIn(rangeOf(value)))
                if (mention.declaration == text.declaration)
                    body_.variables[node.id].needsField = true;
    }
    variables_.completeDeclaration(text.declaration);
    return node;
}

// C leaves the order open, but compilers let an initialiser read the members before it.
void BodyBuilder::findOwnReads(Node &declarator, const Node &part, bool comesFirst) {
    if (part.kind == Kind::Access && part.id == declarator.id && !holdsAddress(part.access)) {
        if (comesFirst)
            context_.diagnostics.error(
                context_.program.source.tokens[part.range.begin].location,
                "this would be read before it is initialised, since the part that suspends runs "
                "first; assign that member afterwards");
        declarator.readsItself = true;
        variables_.exempt(part.range.begin);
    }
    for (const Node &inner : part.children)
        findOwnReads(declarator, inner, comesFirst || inner.holdsControl);
}

} // namespace yieldc
