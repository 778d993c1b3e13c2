#include "driver/launcher.h"
#include "driver/lowering.h"
#include "driver/outputs.h"
#include "driver/scanning.h"

#include <llvm/Config/llvm-config.h>
#include <llvm/Support/InitLLVM.h>
#include <llvm/Support/PrettyStackTrace.h>
#include <llvm/Support/WithColor.h>

namespace yieldc {
namespace {

llvm::Expected<ExitStatus> run(llvm::ArrayRef<const char *> words) {
    auto arguments = parseArguments(words);
    if (!arguments)
        return arguments.takeError();
    if (!arguments->help && !arguments->version)
        return arguments->scans                     ? scanAndWrite(*arguments)
               : arguments->compilerCommand.empty() ? lowerAndWrite(*arguments)
                                                    : standInForCompiler(*arguments);
    const Output text{"", "-",
                      arguments->help ? helpText()
                                      : "yieldc " YIELDC_VERSION " (LLVM " LLVM_VERSION_STRING
                                        ")\n"};
    if (auto error = writeOutputs(text))
        return error;
    return ExitStatus::Success;
}

} // namespace
} // namespace yieldc

int main(int argc, const char **argv) {
    yieldc::holdClosedStreams();
    const llvm::InitLLVM llvm(argc, argv);
    llvm::setBugReportMsg("yieldc crashed. Please report it, with the input and what follows.\n");
    auto status = yieldc::run({argv + 1, argv + argc});
    if (status)
        return static_cast<int>(*status);
    llvm::WithColor::error(llvm::errs(), "yieldc") << llvm::toString(status.takeError()) << '\n';
    return static_cast<int>(yieldc::ExitStatus::WrongCall);
}
