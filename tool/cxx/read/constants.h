// Which local constants stay what they are, since a reference to a slot would be no constant.
#pragma once

#include "cxx/read/file.h"

namespace yieldc::cxx {

enum class Constant : std::uint8_t {
    No,
    Automatic, // only its value is used, so each step may declare it anew
    Static,    // its address may be kept
};

class Constants {
public:
    Constants(const File &file, const clang::FunctionDecl *function);

    [[nodiscard]] Constant of(const clang::VarDecl *variable) const;

    // Whether its initialiser runs at compile time, even if it then needs a slot.
    [[nodiscard]] bool isInitializedEarly(const clang::VarDecl *variable) const;

    // Whether it stands where a constant is required, in which a reference can't be used.
    [[nodiscard]] bool isRequired(const clang::Stmt *statement) const {
        return !running_.contains(statement);
    }

private:
    void noteRequired(const clang::Stmt *value);
    void noteRunning(const clang::Stmt *statement);
    void notePointedAt(const clang::FunctionDecl *function);

    llvm::DenseSet<const clang::Stmt *> running_;
    const File &file_;
    llvm::DenseSet<const clang::ValueDecl *> addressed_, pointedAt_, capturedByName_, copiedByName_;
    llvm::DenseSet<const clang::ValueDecl *> required_; // whose value has to be a constant
};

} // namespace yieldc::cxx
