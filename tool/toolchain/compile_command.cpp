#include "toolchain/compile_command.h"

#include "toolchain/compiler_flags.h"
#include "toolchain/compiler_target.h"

#include <clang/Driver/Types.h>
#include <clang/Tooling/JSONCompilationDatabase.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/VirtualFileSystem.h>

#include <filesystem>

namespace yieldc {
namespace {

namespace fs = std::filesystem;
namespace tooling = clang::tooling;
namespace types = clang::driver::types;

// The output's entry comes first, since that is the file which the compiler will read.
llvm::Expected<tooling::CompileCommand> lookUp(fs::path path, const CompileRequest &request) {
    if (llvm::sys::fs::is_directory(path.string()))
        path /= "compile_commands.json";
    std::string problem;
    std::unique_ptr<tooling::CompilationDatabase> database =
        tooling::JSONCompilationDatabase::loadFromFile(path.string(), problem,
                                                       tooling::JSONCommandLineSyntax::Gnu);
    if (!database)
        return llvm::createStringError(
            "cannot read '" + path.string() + "': " + problem +
            "\nCMake writes one when given -DCMAKE_EXPORT_COMPILE_COMMANDS=ON");
    database = tooling::expandResponseFiles(std::move(database), llvm::vfs::getRealFileSystem());

    for (const std::string &file : {request.output.value_or(request.input), request.input}) {
        auto entries = database->getCompileCommands(fs::absolute(file).lexically_normal().string());
        if (!entries.empty() && !entries.front().CommandLine.empty())
            return std::move(entries.front());
    }
    return llvm::createStringError("'" + path.string() + "' has no command for '" + request.input +
                                   "'; leave out -p and give the compiler flags after '--'");
}

fs::path bundledHeaders() {
    static int anchor;
    const fs::path program = llvm::sys::fs::getMainExecutable("yieldc", &anchor);
    return (program.parent_path() / YIELDC_BIN_TO_INCLUDE).lexically_normal();
}

bool canRun(const std::string &program) {
    const auto path = llvm::sys::findProgramByName(program);
    return path && llvm::sys::fs::can_execute(*path);
}

types::ID typeByExtension(const std::string &input) {
    const std::string extension = fs::path(input).extension().string();
    const types::ID type =
        extension.empty() ? types::TY_INVALID : types::lookupTypeForExtension(extension.substr(1));
    return types::isDerivedFromC(type) ? type : types::TY_INVALID;
}

bool asksForCxx(llvm::StringRef flag) {
    return flag.starts_with("-std=") && flag.contains("++");
}

} // namespace

llvm::Expected<std::vector<std::string>> clangCommand(const CompileRequest &request) {
    std::optional<std::string> compiler = request.compiler;
    if (compiler && !canRun(*compiler))
        return llvm::createStringError("cannot run '" + *compiler + "', which --compiler names");
    std::vector<std::string> flags;
    if (request.database) {
        auto entry = lookUp(*request.database, request);
        if (!entry)
            return entry.takeError();
        const fs::path program = entry->CommandLine.front();
        if (!compiler)
            compiler = (program.has_parent_path() ? entry->Directory / program : program).string();
        flags = flagsOfCommand(entry->CommandLine, entry->Directory);
    }
    llvm::append_range(flags, request.flags);

    // -w: the compiler will give its own warnings, at the same lines.
    std::vector<std::string> command{"clang", "--no-default-config", "-w",
                                     "-resource-dir=" YIELDC_CLANG_RESOURCE_DIR};
    const types::ID type = typeByExtension(request.input);
    const bool isCxxHeader =
        (type == types::TY_INVALID || type == types::TY_CHeader) && llvm::any_of(flags, asksForCxx);
    CompilerTarget target;
    if (compiler) {
        if (auto error =
                targetOf(*compiler, flags, isCxxHeader || types::isCXX(type)).moveInto(target))
            return error;
    }
    llvm::append_range(command, target.flags);
    if (isCxxHeader || type == types::TY_INVALID)
        command.emplace_back(isCxxHeader ? "-xc++-header" : "-xc");
    if (auto error = appendParsingFlags(command, flags, request.input))
        return error;

    // The folder may be /usr/include, whose other headers must not hide a cross compiler's.
    command.emplace_back(target.foreign ? "-idirafter" : "-isystem");
    command.push_back(bundledHeaders().string());
    command.push_back(request.input);
    return command;
}

} // namespace yieldc
