// add_cxx_yields SEED|--annotate-only [--skip=NAME]... FILE [compiler flags]
// Prints the C++ program FILE with a coroutine `NAME_co` after its function `exercise`, and after
// each function of the file that this reaches. The result builds against yielding.hpp.
//
// With a seed the coroutines yield all over. With --annotate-only they yield only where the program
// calls `may_yield()`, and only the functions on the way there become coroutines.
#include "copies.h"
#include "survey.h"

#include <clang/Frontend/ASTUnit.h>
#include <clang/Tooling/Tooling.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/raw_ostream.h>

namespace yieldc::differential {
namespace {

struct Options {
    std::optional<unsigned> seed;
    llvm::StringSet<> skipped; // the functions of these names stay ordinary
};

// Keeps only the calls that can lead to a may_yield(). Where a call reaches several functions, one
// that leads there makes coroutines of them all.
void keepCallsThatPause(std::map<Function, Places> &all) {
    std::set<Function> pausing;
    const auto pauses = [&](const auto &call) {
        return llvm::any_of(call.second, [&](Function each) { return pausing.contains(each); });
    };
    for (bool grew = true; std::exchange(grew, false);)
        for (const auto &[function, places] : all)
            if (!places.pauses.empty() || llvm::any_of(places.calls, pauses))
                grew |= pausing.insert(function).second;
    for (auto &[function, places] : all)
        std::erase_if(places.calls, std::not_fn(pauses));
}

int printWithCoroutines(const clang::ASTContext &context, llvm::StringRef source,
                        const Options &options) {
    const auto *root = context.getTranslationUnitDecl()
                           ->lookup(&context.Idents.get("exercise"))
                           .find_first<clang::FunctionDecl>();
    if (root == nullptr || !root->doesThisDeclarationHaveABody()) {
        llvm::errs() << "add_cxx_yields: the program does not define a function 'exercise'\n";
        return 1;
    }
    std::map<Function, Places> all = survey(root, [&](Function function) {
        return canBeCopied(function) && !options.skipped.contains(function->getName());
    });
    if (!options.seed)
        keepCallsThatPause(all);

    Insertions file;
    CopyWriter writer(options.seed);
    llvm::SetVector<Function> reached;
    reached.insert(root);
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows on the way
    for (std::size_t next = 0; next < reached.size(); ++next) {
        const Places &places = all.at(reached[next]);
        writer.write(reached[next], places, file);
        for (const auto &callees : llvm::make_second_range(places.calls))
            reached.insert(callees.begin(), callees.end());
    }
    llvm::outs() << file.applyTo(source);
    return 0;
}

} // namespace
} // namespace yieldc::differential

int main(int argc, char **argv) {
    const std::vector<llvm::StringRef> arguments(argv + 1, argv + argc);
    yieldc::differential::Options options;
    auto next = arguments.begin();
    const bool hasMode =
        next != arguments.end() &&
        (*next == "--annotate-only" || !next->getAsInteger(10, options.seed.emplace()));
    if (hasMode)
        for (++next; next != arguments.end() && next->starts_with("--skip="); ++next)
            options.skipped.insert(next->split('=').second);
    if (!hasMode || next == arguments.end()) {
        llvm::errs() << "usage: add_cxx_yields SEED|--annotate-only [--skip=NAME]... FILE "
                        "[compiler flags]\n";
        return 2;
    }
    const llvm::StringRef path = *next;
    const auto file = llvm::MemoryBuffer::getFile(path);
    if (!file) {
        llvm::errs() << "add_cxx_yields: " << path << ": " << file.getError().message() << '\n';
        return 2;
    }
    std::vector<std::string> flags{"-xc++", "-w", "-resource-dir=" CLANG_RESOURCE_DIRECTORY};
    flags.insert(flags.end(), next + 1, arguments.end());
    const llvm::StringRef source = (*file)->getBuffer();
    const auto unit = clang::tooling::buildASTFromCodeWithArgs(source, flags, path);
    if (!unit || unit->getDiagnostics().hasErrorOccurred())
        return 1;
    return yieldc::differential::printWithCoroutines(unit->getASTContext(), source, options);
}
