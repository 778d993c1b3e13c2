// What the names in a coroutine refer to, and what it takes to repeat its text at file scope.
//
// The frame of `f` may need `typedef char row[sizeof n];` from its body. Outside the body, `row` is
// called `yc_in_f_row`, and the local `n` is replaced by `(*(int *)0)`. Every such edit is prepared
// here, and made only if a frame or a cleanup turns out to need the declaration.
#pragma once

#include "c/read/type_speller.h"
#include "parse/ast_index.h"

#include <map>

namespace yieldc {

struct Mention {
    const clang::NamedDecl *declaration = nullptr; // null for __func__
    const clang::DeclRefExpr *expression = nullptr;
};

class LocalNameTable {
public:
    using Mentions = std::map<Index, Mention>; // by token

    // Fills in `body.declarations`.
    LocalNameTable(Context &context, const clang::FunctionDecl *function, const AstIndex &seen,
                   Body &body);

    [[nodiscard]] const TypeSpeller &speller() const { return speller_; }
    [[nodiscard]] llvm::iterator_range<Mentions::const_iterator> mentionsIn(Range range) const;
    [[nodiscard]] bool isInTypeQuery(const clang::VarDecl *variable) const;
    // Only tokens can be repeated elsewhere, and a directive is none.
    [[nodiscard]] bool holdsEmbed(Range range) const;
    // The first local declaration that lies within `range`, or none.
    [[nodiscard]] Index declarationIn(Range range) const;

    [[nodiscard]] Range rangeOf(Index declaration) const {
        return body_.declarations[declaration].range;
    }

    enum class TextKind : std::uint8_t {
        Type,        // the types that it defines are hoisted too
        Declaration, // that of a local declaration
        Cleanup,     // reaches automatic variables through the frame
    };
    [[nodiscard]] Needs needsOf(Range range, TextKind text) const;
    [[nodiscard]] Needs needsOf(const clang::FunctionDecl *called) const;

private:
    [[nodiscard]] Index tokenOf(const clang::Decl *declaration) const;
    [[nodiscard]] bool isLocal(const clang::Decl *declaration) const;
    [[nodiscard]] Index declarationAround(Index token) const;
    void findMentions(const AstIndex &seen);
    void findDeclarations(const AstIndex &seen);
    void addDeclaration(Range range, bool isStatement);
    void rename(const clang::NamedDecl *declaration);
    void renameTag(const clang::TagDecl *tag);
    void renameMentions();
    void requireMention(Index token, const Mention &mention, TextKind text, Needs &needs) const;
    void standIn(Index token, const clang::VarDecl *variable, Needs &needs) const;

    Context &context_;
    Body &body_;
    std::string prefix_;
    const AstIndex &seen_;
    Mentions mentions_;
    std::multimap<Index, const clang::TagDecl *> impliedTags_; // by token
    std::map<Index, Index> declarationStarts_; // from first token to local declaration
    llvm::DenseMap<const clang::Decl *, HoistedTag> hoisted_; // by canonical declaration
    llvm::DenseSet<const clang::Decl *> queried_;
    HoistedTags tags_;
    TypeSpeller speller_;
};

// An ordinary local or parameter, as opposed to a static or a constant.
bool isAutomatic(const clang::Decl *declaration);

} // namespace yieldc
