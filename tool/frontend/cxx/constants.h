// Which local constants stay what they are, since a reference to a slot would be no constant.
#pragma once

#include <clang/AST/Decl.h>
#include <llvm/ADT/DenseSet.h>

namespace yieldc::cxx {

enum class Constant : std::uint8_t {
    No,
    Automatic, // only its value is used, so each step may declare it anew
    Static,    // its address may be kept
};

class Constants {
public:
    explicit Constants(const clang::Stmt *body);

    [[nodiscard]] Constant of(const clang::VarDecl *variable) const;

private:
    llvm::DenseSet<const clang::ValueDecl *> addressed_, capturedByName_;
};

} // namespace yieldc::cxx
