// C, as the pipeline sees it. A body is read into a tree of Nodes, and passes that need no Clang
// do the rest:
//
//     read/       Clang's tree -> Program
//     lower/      each suspension becomes a statement; cleanups go on every way out
//     analysis/   where each variable lives
//     summary.h   what the planner needs to know                     ... the planner runs ...
//     lower/      tail calls, and the layout of each frame
//     emit/       the file and its header
#pragma once

#include "model/call_facts.h"
#include "model/language.h"
#include "parse/parse.h"

#include <memory>

namespace yieldc {

// Who may call whom, for the search of plan/inference.h.
FileFacts scanC(const ParsedFile &file);

std::unique_ptr<Language> readAsC(const ParsedFile &file, const FileAnswers &answers,
                                  const Options &options, Diagnostics &diagnostics);

} // namespace yieldc
