// Shorthands for the Nodes and Types that lowering makes.
#pragma once

#include "c/model/node.h"
#include "c/model/type.h"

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

// One of <yieldc.h>. Its size is only a guide for the layout.
inline Type runtimeType(const std::string &name, std::uint64_t bytes, std::uint64_t align) {
    Type type;
    type.before = {name + " "};
    type.canonicalName = name;
    type.bytes = bytes;
    type.align = align;
    return type;
}

inline Type scalarType(const std::string &name) {
    Type type = runtimeType(name, sizeof(int), sizeof(int));
    type.fitsRegister = true;
    return type;
}

} // namespace yieldc
