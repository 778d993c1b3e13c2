// Finds the places in a C++ program where a suspension can be added.
//
// A template's text must suit all its instantiations. So the survey reads the instantiated bodies
// that the program reaches, and merges what they say about each piece of text.
#pragma once

#include <clang/AST/Decl.h>
#include <llvm/ADT/SetVector.h>

#include <compare>
#include <map>
#include <optional>
#include <set>

namespace yieldc::differential {

using Function = const clang::FunctionDecl *;

// Offsets into the main file.
struct Span {
    unsigned begin = 0, end = 0;

    auto operator<=>(const Span &) const = default;
};

// Nothing, if the tokens are only a part of some macro's body.
std::optional<Span> spanOf(clang::SourceRange tokens, const clang::ASTContext &context);

// How a coroutine can take an expression and hand it back, without a change of meaning.
enum class Passing : std::uint8_t { Impossible, ByValue, ByReference };

struct Places {
    std::set<unsigned> statements;
    std::map<Span, Passing> expressions;
    // By the end of the callee's name: the definitions that it reaches, as they are written.
    std::map<unsigned, llvm::SmallSetVector<Function, 2>> calls;
    std::set<unsigned> pauses;           // the calls of may_yield()
    std::set<unsigned> catchAllHandlers; // just inside their braces
};

// The places of each definition that `root` reaches through functions that `mayBeCoroutine`.
std::map<Function, Places> survey(Function root, llvm::function_ref<bool(Function)> mayBeCoroutine);

} // namespace yieldc::differential
