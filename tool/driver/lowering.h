// `yieldc FILE`: lowers one file, and writes what the options ask for. --cc shares the steps.
#pragma once

#include "driver/arguments.h"
#include "driver/pipeline.h"
#include "scans/program_file.h"
#include "toolchain/compile_command.h"

namespace yieldc {

// Under --cc it can also be any status of the compiler.
enum class ExitStatus : std::uint8_t { Success, SourceErrors, WrongCall };

llvm::Expected<ExitStatus> lowerAndWrite(const Arguments &arguments);

// Whether the input can be read, and the outputs written.
llvm::Error checkInput(const std::string &input);
llvm::Error checkFiles(const Arguments &arguments);

// Also prints the command's warnings.
llvm::Expected<Options> optionsFor(const Arguments &arguments, const ClangCommand &command);

// Lowers a C source with the answers that `program` has for it. Fails if those are stale or
// missing.
llvm::Expected<LoweringResult> lowerInProgram(const Arguments &arguments,
                                              const ProgramFile &program,
                                              const ClangCommand &command, Options options);
llvm::Error notInProgram(const Arguments &arguments);

llvm::Error deliver(const Arguments &arguments, const Lowered &lowered);

} // namespace yieldc
