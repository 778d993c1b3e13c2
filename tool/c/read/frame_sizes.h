// Finds the code whose meaning depends on the size of a frame, which is not known yet.
//
// Clang reads the input with a stand-in of one byte for each frame. That does no harm where the
// user's text passes through, since the real compiler then works the size out. It does where
// yieldc would act on Clang's answer:
//
//     enum { ROOM = sizeof(yc_frame(parse)) };
//     __builtin_choose_expr(ROOM > 64, on_heap(), on_stack());  // Clang takes the wrong branch
//     char bytes[] = {[ROOM] = 0};                              // and sees a char[2]
//
// Clang has none of SDCC's targets, so there the same holds for the size of any pointer or struct.
#pragma once

#include "parse/ast_index.h"

#include <clang/Lex/Preprocessor.h>
#include <llvm/ADT/DenseMap.h>

namespace yieldc {

class FrameSizes {
public:
    explicit FrameSizes(clang::Preprocessor &preprocessor);

    // Whether it measures a frame, or names something that does.
    bool affect(const clang::Stmt *code);
    // Whether that holds for its type, or its value if it is a constant.
    bool affect(const clang::NamedDecl *declaration);

    // Whether a length in its type would be wrong, if that were written out as Clang sees it.
    bool affectLengthIn(const clang::Expr *code);
    bool affectLengthIn(const clang::ValueDecl *declaration);

    // The _Generic and __builtin_choose_expr in which the real compiler may take another branch.
    std::vector<const clang::Expr *> undecidedChoices(const AstIndex &seen);

    // For messages: what Clang doesn't know, and what is then wrong with a declaration.
    [[nodiscard]] std::string unknownSize() const;
    [[nodiscard]] std::string unknownLength() const;
    [[nodiscard]] std::string unknownChoice() const;

private:
    bool affect(const AstIndex &seen);
    bool affectDefinition(const clang::NamedDecl *declaration);
    bool affectDesignators(const clang::Expr *initialiser);
    bool affectSizeOf(clang::QualType type);
    bool isUndecided(const clang::GenericSelectionExpr *selection);
    // Whether Clang takes it for an int, but it is a long, as `end - start` is on an 8051.
    [[nodiscard]] bool isReallyLong(const clang::Expr *value) const;

    bool isForSdcc_, hasLongPointerDifferences_;
    llvm::DenseMap<const clang::Decl *, bool> known_;
};

} // namespace yieldc
