// add_yields [--infer] [--pointers] SEED FILE [compiler flags]
// Prints the C program FILE with its functions made coroutines that yield all over, and a new main
// that drives the old one. The result builds against tally.h and either yieldc.h.
//
// With --infer only the old main is annotated, and the others hand their values to a coroutine.
// With --pointers most calls go through a pointer.
#include "choose_coroutines.h"
#include "insertions.h"
#include "positions.h"
#include "scatter_yields.h"

#include <clang/Frontend/ASTUnit.h>
#include <clang/Tooling/Tooling.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/raw_ostream.h>

namespace yieldc::differential {
namespace {

constexpr const char *prologue = R"(#include "tally.h"
#include <yieldc.h>
#define YIELD_THEN(site, value) (yc_yield(site), value)
#define HAND_OVER_THEN(site, value) (hand_over(site), value)
#define CHOSEN(function) (1 ? function : 0)
#define STORED(function) (*(__typeof__(&function)[]){function})
YC_GENERATOR(int) static void hand_over(int site) { yc_yield(site); }
#define DEFINE_RELAY(name, T) \
    YC_GENERATOR(int) static T name(int site, T value) { yc_yield(site); return value; }
DEFINE_RELAY(relay_int, int)
DEFINE_RELAY(relay_byte, unsigned char)
DEFINE_RELAY(relay_ulong, unsigned long)
DEFINE_RELAY(relay_float, float)
YC_GENERATOR(int) static int relay_recursively(int site, int value) {
    return site % 3 ? relay_recursively(site - 1, value) : relay_int(site, value);
}
#ifdef MOVES_FRAMES
#include "moving.h"
#else
#define MOVE_NOW_AND_THEN(f, frame)
#endif
/* For tcc, glibc defines the usual spelling away. */
#define CLEANUP_GUARD(name) int name __attribute((cleanup(leave_guard_at))) = enter_guard()
#ifdef ORACLE_YIELDC_H
#define DEFER_GUARD CLEANUP_GUARD
#else
#define DEFER_GUARD(name) int name = enter_guard(); yc_defer(leave_guard(name))
#endif
)";

std::string epilogue(const clang::FunctionDecl &main) {
    return std::string(R"(
int main(int argc, char **argv) {
#ifdef MOVES_FRAMES
    yc_frame(original_main) *frame = first_home(sizeof *frame);
#else
    static yc_frame(original_main) frame[1];
#endif
    yc_status status;
    int site, result = 0;
    tally_start(frame, sizeof *frame);
    yc_init(original_main, frame)") +
           (main.param_empty() ? "" : ", argc, argv") + R"();
    while ((status = yc_next(original_main, frame, &site)) > YC_DONE) {
        tally(status == YC_VALUE ? site : 0);
        MOVE_NOW_AND_THEN(original_main, frame)
        overwrite_stack();
        if (time_to_cancel()) {
            yc_destroy(original_main, frame);
            return 0;
        }
    }
    yc_result(original_main, frame, &result);
    return status == YC_DONE ? result : status;
}
)";
}

void annotate(const clang::FunctionDecl &function, Insertions &insertions) {
    const clang::ASTContext &context = function.getASTContext();
    for (const clang::FunctionDecl *declaration : function.redecls()) {
        if (const auto start = offsetBefore(declaration->getBeginLoc(), context))
            insertions.add(*start, "YC_GENERATOR(int) ");
        const auto name = offsetBefore(declaration->getLocation(), context);
        if (name && function.isMain())
            insertions.add(*name, "original_");
    }
}

int printWithYields(const clang::ASTContext &context, llvm::StringRef source, unsigned seed,
                    Style style) {
    Insertions insertions;
    YieldScatterer scatterer(context, insertions, seed, style);
    const clang::FunctionDecl *main = nullptr;
    const std::vector<const clang::FunctionDecl *> chosen = chooseCoroutines(context, style);
    scatterer.mayCallThroughPointers({chosen.begin(), chosen.end()});
    for (const clang::FunctionDecl *function : chosen) {
        if (!style.infers || function->isMain())
            annotate(*function, insertions);
        scatterer.visit(function->getBody());
        if (function->isMain())
            main = function;
    }
    if (!main) {
        llvm::errs() << "add_yields: the program has no main that can become a coroutine\n";
        return 1;
    }
    llvm::outs() << prologue << insertions.applyTo(source) << epilogue(*main);
    return 0;
}

} // namespace
} // namespace yieldc::differential

int main(int argc, char **argv) {
    std::vector<std::string> arguments(argv + 1, argv + argc);
    const yieldc::differential::Style style{.infers = std::erase(arguments, "--infer") > 0,
                                            .usesPointers =
                                                std::erase(arguments, "--pointers") > 0};
    unsigned seed = 0;
    if (arguments.size() < 2 || llvm::StringRef(arguments[0]).getAsInteger(10, seed)) {
        llvm::errs() << "usage: add_yields [--infer] [--pointers] SEED FILE [compiler flags]\n";
        return 2;
    }
    const std::string &path = arguments[1];
    const auto file = llvm::MemoryBuffer::getFile(path);
    if (!file) {
        llvm::errs() << "add_yields: " << path << ": " << file.getError().message() << '\n';
        return 2;
    }
    std::vector<std::string> flags{"-xc", "-w", "-resource-dir=" CLANG_RESOURCE_DIRECTORY};
    flags.insert(flags.end(), arguments.begin() + 2, arguments.end());
    const llvm::StringRef source = (*file)->getBuffer();
    const auto unit = clang::tooling::buildASTFromCodeWithArgs(source, flags, path);
    if (!unit || unit->getDiagnostics().hasErrorOccurred())
        return 1;
    return yieldc::differential::printWithYields(unit->getASTContext(), source, seed, style);
}
