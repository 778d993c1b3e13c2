// Every edit changes PROGRAM.json, but few change what another file is told. So a depfile names, in
// its place, a small file in the folder PROGRAM.json.answers: the source's *stamp*. A scan rewrites
// it only when that source's answers differ.
#pragma once

#include "model/call_answers.h"
#include "scans/scan.h"

#include <map>

namespace yieldc {

// From the source's path as the scan was given it, so that YieldcProgram.cmake can tell it too.
std::string stampName(const std::string &source);

// The stamp of all sources that are not in the program. It changes when one joins.
inline constexpr const char *stampOfFileList = "files";

std::string stampFolder(const std::string &program);
std::string stampPath(const std::string &program, const std::string &name);

// The path and the text of each stamp that has to be written.
std::map<std::string, std::string> changedStamps(const std::string &program,
                                                 llvm::ArrayRef<Scan> scans,
                                                 llvm::ArrayRef<FileAnswers> answers);

} // namespace yieldc
