// A copy is never worth cutting a macro for: that would tie the output to the macro's present
// definition. So whatever has to move or be renamed must be in the file's own text.
#include "c/analysis/repetition.h"

#include "c/analysis/hoisting.h"

namespace yieldc {
namespace {

bool isOwnToken(const Source &source, Index token) {
    return source.unitOf(token).kind == Unit::Kind::Token;
}

bool cutsNoMacro(const Source &source, Range range) {
    return range.empty() || (source.unitOf(range.begin).tokens.begin == range.begin &&
                             source.unitOf(range.end - 1).tokens.end == range.end);
}

bool hasWholeConditionals(std::span<const Directive> directives) {
    int depth = 0;
    for (const Directive &directive : directives) {
        if (depth == 0 &&
            (directive.kind == Directive::Kind::Else || directive.kind == Directive::Kind::Endif))
            return false;
        depth += static_cast<int>(directive.kind == Directive::Kind::If) -
                 static_cast<int>(directive.kind == Directive::Kind::Endif);
    }
    return depth == 0;
}

bool movesCleanly(const Source &source, const LocalDeclaration &declaration) {
    const auto isPlainEdit = [&source](const Substitution &edit) {
        const Index first = edit.range.begin;
        return cutsNoMacro(source, edit.range) ||
               (edit.range.end == first + 1 && source.tokens[first].argumentOffset != none);
    };
    return cutsNoMacro(source, declaration.range) &&
           std::ranges::all_of(declaration.edits, isPlainEdit);
}

// Duff's device: a case that belongs to a switch around the node.
bool holdsOuterCase(const Node &node) {
    return node.kind == Kind::Case || node.kind == Kind::Default ||
           (node.kind != Kind::Switch && std::ranges::any_of(node.children, holdsOuterCase));
}

// The second copy gives new names to the loop's labels, and so must use each of them.
bool hasOnlyOwnLabels(const Source &source, const Body &body, const Node &loop) {
    std::set<Index> labels;
    std::set<Index> targets;
    std::set<Index> targetsOfMacros;
    bool isPlain = true;
    forEachNode(bodyOf(loop), [&](const Node &node) {
        if (!node.pattern.empty())
            return;
        if (node.kind == Kind::Label) {
            labels.insert(node.id);
            isPlain = isPlain && isOwnToken(source, node.range.begin);
        } else if (node.kind == Kind::Goto) {
            const bool isOwn =
                isOwnToken(source, node.range.begin) && isOwnToken(source, node.range.begin + 1);
            (isOwn ? targets : targetsOfMacros).insert(node.id);
        }
    });
    const std::vector<Index> &all = body.repetition.labels;
    const auto written = std::ranges::lower_bound(all, loop.range.end) -
                         std::ranges::lower_bound(all, loop.range.begin);
    for (Index token = loop.range.begin; written > 0 && token < loop.range.end; ++token)
        isPlain = isPlain && source.tokens[token].text != "__label__";
    return isPlain && written == std::ssize(labels) &&
           std::ranges::all_of(labels, [&](Index label) {
               return targets.contains(label) && !targetsOfMacros.contains(label);
           });
}

// A pragma or an attribute must be followed by the loop itself.
bool mayHaveHint(const Source &source, Index keyword) {
    const std::string &before = source.tokens[keyword - 1].text;
    if (source.unitOf(keyword).followsPragma || before == "]")
        return true;
    if (before != ")")
        return false;
    Index open = keyword - 1;
    for (int depth = 1; depth > 0;) {
        const std::string &word = source.tokens[--open].text;
        depth += static_cast<int>(word == ")") - static_cast<int>(word == "(");
    }
    return source.tokens[open - 1].text.starts_with("__attribute");
}

} // namespace

std::string whyNotRepeatable(const Source &source, const Body &body) {
    if (!body.repetition.obstacle.empty())
        return body.repetition.obstacle;
    if (!hasWholeConditionals(body.repetition.directives))
        return "shares an #if with the code around it";
    const Needs shared = sharedByCopies(body);
    if (!shared.obstacle.empty())
        return "has a declaration that " + shared.obstacle;
    for (const Index declaration : shared.declarations)
        if (!movesCleanly(source, body.declarations[declaration]))
            return "has a static or a struct that a macro declares or names";
    return "";
}

bool isRepeatableLoop(const Source &source, const Body &body, const Node &loop) {
    const auto isWhole = [&source](const Node &part) { return cutsNoMacro(source, part.range); };
    // tcc can't save a macro twice over, for the loop and for the function.
    return macrosChangedIn(source, body, loop.range).empty() && loop.pattern.empty() &&
           isOwnToken(source, loop.range.begin) && isWhole(loop) &&
           std::ranges::all_of(loop.children, isWhole) && !mayHaveHint(source, loop.range.begin) &&
           hasWholeConditionals(directivesIn(source, body, loop.range)) && !holdsOuterCase(loop) &&
           hasOnlyOwnLabels(source, body, loop);
}

Needs sharedByCopies(const Body &body) {
    Needs needs;
    needs.declarations = body.repetition.sharedDeclarations;
    addIndirectNeeds(body, needs);
    return needs;
}

} // namespace yieldc
