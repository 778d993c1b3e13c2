// C++, as the pipeline sees it. Templates and destructors don't fit C's tree of Nodes, so a body is
// rewritten straight from Clang's tree, and the user's compiler lays out the frame:
//
//     ast/        questions about Clang's tree
//     read/       the coroutines and their uses; errors; whose addresses escape
//     link/       how generated code names a coroutine, in this file and from others
//     summary.h   what the planner needs to know                     ... the planner runs ...
//     rewrite/    each body as Code: text, the user's tokens, and holes for the states
//     emit/       the file and its header
//     output_check.h   whether that compiles
#pragma once

#include "model/language.h"
#include "model/retreats.h"
#include "parse/parse.h"

#include <memory>

namespace yieldc::cxx {

std::unique_ptr<Language> readAsCxx(const ParsedFile &file, const Options &options,
                                    Retreats &retreats, Diagnostics &diagnostics);

} // namespace yieldc::cxx
