// Does anything depend on where a function's locals lie?
#pragma once

#include "cxx/read/file.h"

namespace yieldc::cxx {

// Variables are known by their places, which a template shares with its instantiations.
struct Exposure {
    // As in a Summary. Its callees are left aside.
    std::optional<Obstacle> escape, loan, cloneObstacle;
    llvm::DenseSet<clang::SourceLocation> fixed;    // not a scalar, or its address is taken
    llvm::DenseSet<clang::SourceLocation> escaping; // its address may outlast a suspension
    llvm::DenseSet<clang::SourceLocation> modified;
};

Exposure findExposure(File &file, const clang::FunctionDecl *function);
// The same over all of a template's instantiations, if they are in sight.
Exposure findExposure(File &file, const Routine &routine);

} // namespace yieldc::cxx
