// The kinds of node in Clang's tree that the C reader has a rule for.
//
// Lowering edits the user's text where a node stands, so it must know whether that text is the
// node's. Under _GNU_SOURCE, say, the last parameter of sendto is a transparent union:
//
//     written:     sendto(..., peers + i, ...)
//     Clang sees:  sendto(..., (__CONST_SOCKADDR_ARG){peers + i}, ...)
//
// The compound literal claims the text `peers + i`. Treated as a literal, it would be copied from
// `&peers + i`. So nodes are accepted by list, and the reader doesn't look into any other.
#pragma once

#include <clang/AST/Expr.h>

namespace yieldc {

enum class NodeOrigin : std::uint8_t {
    Written, // the text in its range is the user's spelling of it
    Implied, // Clang wrapped it around one operand, whose text it shares
    Unknown, // nothing is known of its text, or of when it evaluates its parts
};

NodeOrigin originOf(const clang::Stmt *code);

// The operand of an Implied node.
const clang::Expr *impliedOperand(const clang::Stmt *code);

} // namespace yieldc
