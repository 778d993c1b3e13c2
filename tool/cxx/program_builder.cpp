#include "cxx/program_builder.h"

#include "cxx/ast/syntax.h"
#include "cxx/drivers.h"
#include "cxx/engines.h"
#include "cxx/link/signatures.h"
#include "cxx/placement.h"
#include "cxx/read/assumptions.h"
#include "cxx/read/form_arguments.h"
#include "cxx/read/generator_calls.h"
#include "cxx/read/included_templates.h"
#include "cxx/rewrite/functions.h"
#include "model/sorting.h"
#include "parse/conditional_guards.h"
#include "parse/nesting.h"

#include <llvm/Support/Path.h>

namespace yieldc::cxx {

using namespace clang;

namespace {

NameSet findTakenNames(const ASTContext &ast) {
    NameSet taken;
    for (const auto &entry : ast.Idents)
        if (entry.getKey().starts_with("yc_"))
            taken.insert(entry.getKey().str());
    return taken;
}

bool isWithinLimits(File &file) {
    for (const Routine *routine : file.catalog.defined()) {
        if (!routine->isCoroutine())
            continue;
        if (!file.sema.getPreprocessor().isMacroDefined("YC_CXX"))
            file.error(
                routine->function->getLocation(),
                "a C++ coroutine needs C++14 or later, and the headers of the standard library");
        else if (const Stmt *deep = findTooDeep(routine->function->getBody()))
            file.error(deep->getBeginLoc(), nestingMessage());
    }
    return !file.diagnostics.failed();
}

bool hasWork(File &file, const Routine &routine) {
    if (routine.isCoroutine())
        return true;
    const auto isOverGenerator = [&](const CXXForRangeStmt *loop) {
        return makesGenerator(file, loop->getRangeInit());
    };
    return !routine.body.empty() && (llvm::any_of(routine.loops, isOverGenerator) ||
                                     anyWritten(routine.function->getBody(), isDeferral));
}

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

Program buildProgram(Sema &sema, const PreprocessorLog &log, const Options &options,
                     Diagnostics &diagnostics) {
    ASTContext &ast = sema.getASTContext();
    Program program;

    const SourceMap map(sema.getPreprocessor(), log, {}, program.source);
    // -xc++ makes Clang take a header for a source file.
    program.isHeader =
        ast.getLangOpts().IsHeaderFile ||
        llvm::sys::path::extension(program.source.fileNames.front()).starts_with_insensitive(".h");
    Text text(map, program.source, ast.getSourceManager());
    Catalog catalog(sema, text, program.isHeader, diagnostics);
    const NameSet takenNames = findTakenNames(ast);
    const CompilerMacros macros(sema.getPreprocessor(), log);
    File file{ast,
              sema,
              map,
              text,
              catalog,
              program,
              diagnostics,
              takenNames,
              macros,
              program.isHeader,
              options.transitions};
    if (!isWithinLimits(file) || !sema.getPreprocessor().isMacroDefined("YC_CXX"))
        return program;

    for (const LoggedInclude &include : log.includes)
        program.includes.push_back(include.directive);
    const std::vector<Use> uses = findUses(file);
    completeForms(file);
    checkKeptGenerators(file);
    if (!diagnostics.failed())
        chooseEngines(file, options.engine, uses);
    if (!diagnostics.failed()) {
        checkIncludedTemplates(file);
        checkAssumptions(file);
        placeFrames(file, uses);
    }
    if (diagnostics.failed())
        return program;
    rewriteUses(file, uses);
    rewriteFunctions(file);
    declareImports(file);

    for (const Routine *routine : catalog.defined()) {
        const Routine *outer = routine->outer;
        while (outer != nullptr && !outer->isCoroutine())
            outer = outer->outer;
        if (routine->isCoroutine() && outer == nullptr)
            guardConditionals(sema.getPreprocessor(), log, routine->body, program.source);
    }
    sortBy(program.source.guards, &ConditionalGuard::offset);
    program.isChanged =
        text.isEdited() || program.hasCheckedAssumptions || !program.substitutions.empty();
    program.code = Code(Code::Kind::Gap, 0) +
                   text.code(Range{0, static_cast<Index>(program.source.tokens.size() - 1)});
    return program;
}

} // namespace yieldc::cxx
