// Writes out a type that has no tokens of its own to repeat, such as that of an expression.
#pragma once

#include "c/read/context.h"

namespace yieldc {

// The names that a coroutine's local tags have once they are hoisted.
struct HoistedTag {
    std::string name;
    Index declaration = none;
};
using HoistedTags = llvm::DenseMap<const clang::TagDecl *, HoistedTag>;

class TypeSpeller {
public:
    explicit TypeSpeller(Context &context, const HoistedTags *tags = nullptr)
        : context_(context), tags_(tags) {}

    [[nodiscard]] Type object(clang::QualType type) const;
    // Without its outermost qualifiers.
    [[nodiscard]] Type value(clang::QualType type) const;
    // Of a variable that holds the value, whatever its typedefs are to the compiler.
    [[nodiscard]] Type holderOf(const clang::Expr *value, clang::Qualifiers qualifiers = {}) const;
    // Fills in everything but the spelling.
    void describe(clang::QualType type, Type &result) const;

    // Notes that some text names a file-scope declaration.
    void require(const clang::NamedDecl *declaration, Needs &needs) const;
    void requireComplete(clang::QualType type, Needs &needs) const;

private:
    std::string spell(clang::QualType type, std::string inner, Needs &needs) const;
    std::string spellFunction(const clang::FunctionType *type, const std::string &inner,
                              Needs &needs) const;
    std::string tagName(const clang::TagDecl *tag, Needs &needs) const;
    void requireAt(const clang::NamedDecl *declaration, Needs &needs) const;

    Context &context_;
    const HoistedTags *tags_;
};

} // namespace yieldc
