// Shorthands for the Nodes that lowering makes.
#pragma once

#include "c/model/node.h"

namespace yieldc {

using NodeList = std::vector<Node>;

inline Node made(Kind kind, std::string pattern, NodeList children = {}, Index id = none) {
    Node node;
    node.kind = kind;
    node.pattern = std::move(pattern);
    node.children = std::move(children);
    node.id = id;
    return node;
}

inline Node inPlaceOf(Range range, Node node) {
    node.range = range;
    return node;
}

inline Node braces(NodeList statements) {
    return made(Kind::Braces, "", std::move(statements));
}

inline Node constant(std::string text, Truth truth = Truth::Unknown) {
    Node node = made(Kind::Expression, std::move(text));
    node.truth = truth;
    return node;
}

inline Node ifElse(Node condition, NodeList then, NodeList otherwise = {}) {
    const bool hasElse = !otherwise.empty();
    return made(Kind::If, hasElse ? "if (@) @ else @" : "if (@) @",
                nodes(std::move(condition), braces(std::move(then)),
                      hasElse ? braces(std::move(otherwise)) : Node()));
}

} // namespace yieldc
