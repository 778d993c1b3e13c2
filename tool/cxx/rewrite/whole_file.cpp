#include "cxx/rewrite/whole_file.h"

#include "cxx/ast/syntax.h"
#include "cxx/ast/tasks.h"
#include "cxx/link/coroutine_uses.h"
#include "cxx/link/signatures.h"
#include "cxx/read/generator_calls.h"
#include "cxx/rewrite/functions.h"

namespace yieldc::cxx {

using namespace clang;

bool hasWork(File &file, const Routine &routine) {
    if (routine.isCoroutine())
        return true;
    const auto isOverGenerator = [&](const CXXForRangeStmt *loop) {
        return makesGenerator(file, loop->getRangeInit());
    };
    return !routine.body.empty() && (llvm::any_of(routine.loops, isOverGenerator) ||
                                     anyWritten(routine.function->getBody(), isDeferral));
}

namespace {

void rewriteFunctions(File &file) {
    llvm::DenseMap<const Routine *, std::vector<std::string>> parameters;
    std::optional<Names> names; // shared with the functions inside, so that none shadows another's
    for (Routine *routine : file.catalog.defined()) {
        if (!names)
            names.emplace(file.takenNames);
        if (hasWork(file, *routine))
            parameters[routine] = rewriteFunction(file, *routine, *names);
        if (routine->outer == nullptr)
            names.reset();
    }
    for (const Routine *routine : file.catalog.defined())
        if (routine->hasResolver && routine->needsResolver)
            addResolver(file, *routine, parameters[routine]);
}

// Each goes at file scope, before the declaration that first needs it.
void declareImports(File &file) {
    std::vector<Index> starts;
    for (const Decl *declaration : file.catalog.declarations())
        if (const Index token = file.text.token(declaration->getBeginLoc()); token != none)
            starts.push_back(file.text.declarationStart(token));
    std::ranges::sort(starts);
    for (const auto &[declaration, token] : file.imports)
        file.text.insertFirst(*std::prev(std::ranges::upper_bound(starts, token)),
                              declaration + " ");
}

} // namespace

void rewriteFile(File &file, const std::vector<CoroutineUse> &uses) {
    rewriteUses(file, uses);
    rewriteFunctions(file);
    declareImports(file);

    LoweredFile &program = file.program;
    program.vouchesForTasks = !program.isHeader && usesTasks(file.ast);
    program.isChanged = file.text.isEdited() || program.vouchesForTasks ||
                        program.hasCheckedAssumptions || !program.substitutions.empty();
    program.code = Code(Code::Kind::Gap, 0) +
                   file.text.code(Range{0, static_cast<Index>(program.source.tokens.size() - 1)});
}

} // namespace yieldc::cxx
