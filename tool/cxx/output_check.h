// Keeps the promise that a file which yieldc accepts gives output that compiles, by compiling it.
//
// Where Clang finds an error in a rewritten body, that coroutine retreats to an engine that needs
// less rewriting, and the file is lowered again. Any other error becomes one of yieldc's own.
#pragma once

#include "cxx/read/file.h"
#include "parse/reparse.h"

namespace yieldc::cxx {

// `generated` must have its #line directives.
std::vector<ReparseError> findErrorsIn(const std::string &generated,
                                       const std::vector<std::string> &commandLine,
                                       const std::string &ownHeader);

// Compiles the output by `compile`, with the warnings that Clang takes for errors, such as that of
// narrowing. They are left off if the input has any itself, since its compiler must let those pass.
using Compile = llvm::function_ref<std::vector<ReparseError>(const std::vector<std::string> &)>;
std::vector<ReparseError> compileStrictly(Compile compile, const std::string &input,
                                          const std::vector<std::string> &commandLine,
                                          const std::string &ownHeader);

void answerOutputErrors(File &file, const std::vector<ReparseError> &errors);

} // namespace yieldc::cxx
