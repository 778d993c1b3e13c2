#include "toolchain/database.h"

#include <clang/Tooling/JSONCompilationDatabase.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/VirtualFileSystem.h>

namespace yieldc {
namespace {

namespace fs = std::filesystem;
namespace tooling = clang::tooling;

std::string databaseFile(const std::string &name) {
    return llvm::sys::fs::is_directory(name) ? (fs::path(name) / "compile_commands.json").string()
                                             : name;
}

llvm::Expected<std::unique_ptr<tooling::CompilationDatabase>> load(const std::string &path) {
    std::string problem;
    auto database = tooling::JSONCompilationDatabase::loadFromFile(
        path, problem, tooling::JSONCommandLineSyntax::Gnu);
    if (!database)
        return llvm::createStringError(
            "cannot read '" + path + "': " + problem +
            "\nCMake writes one when given -DCMAKE_EXPORT_COMPILE_COMMANDS=ON");
    return tooling::expandResponseFiles(std::move(database), llvm::vfs::getRealFileSystem());
}

} // namespace

llvm::Expected<std::vector<DatabaseEntry>> readDatabase(const std::string &database) {
    auto commands = load(databaseFile(database));
    if (!commands)
        return commands.takeError();
    std::vector<DatabaseEntry> entries;
    for (const tooling::CompileCommand &each : (*commands)->getAllCompileCommands())
        if (!each.CommandLine.empty())
            entries.push_back({(fs::path(each.Directory) / each.Filename).string(),
                               splitCommand(each.CommandLine, each.Directory)});
    return entries;
}

llvm::Expected<CompilerCall> lookUpCommand(const std::string &database,
                                           llvm::ArrayRef<std::string> files) {
    const std::string path = databaseFile(database);
    auto commands = load(path);
    if (!commands)
        return commands.takeError();
    for (const std::string &file : files) {
        const auto entries =
            (*commands)->getCompileCommands(fs::absolute(file).lexically_normal().string());
        if (!entries.empty() && !entries.front().CommandLine.empty())
            return splitCommand(entries.front().CommandLine, entries.front().Directory);
    }
    return llvm::createStringError("'" + path + "' has no command for '" + files.back() +
                                   "'; leave out -p and give the compiler flags after '--'");
}

} // namespace yieldc
