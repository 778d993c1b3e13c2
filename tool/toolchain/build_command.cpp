#include "toolchain/build_command.h"

#include "toolchain/compile_command.h"
#include "toolchain/llvm_version.h"

#include <clang/Driver/Types.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Regex.h>

namespace yieldc {
namespace {

namespace types = clang::driver::types;
using namespace driver_options;

types::ID typeOf(const BuildInput &input) {
    if (input.path == "-")
        return types::TY_INVALID;
    return input.language.empty()
               ? types::lookupTypeForExtension(llvm::sys::path::extension(input.path).substr(1))
               : types::lookupTypeForTypeSpecifier(input.language.c_str());
}

// One that can't be read stays as it is, for the compiler to complain of.
CommandWords withResponseFilesRead(const CommandWords &words) {
    llvm::BumpPtrAllocator storage;
    auto expanded = llvm::to_vector<0>(pointersTo(words));
    if (llvm::errorToBool(llvm::cl::ExpansionContext(storage, llvm::cl::TokenizeGNUCommandLine)
                              .expandResponseFiles(expanded)))
        return words;
    return {expanded.begin(), expanded.end()};
}

// Clang's table doesn't know that the next word belongs to these flags of GCC.
void joinGccValues(std::vector<Flag> &flags) {
    static const llvm::Regex takesValue("^-(aux-info|dumpbase|dumpbase-ext|wrapper)$");
    for (std::size_t i = 0; i + 1 < flags.size(); ++i) {
        if (flags[i].words.size() == 1 && takesValue.match(flags[i].spelling())) {
            llvm::append_range(flags[i].words, flags[i + 1].words);
            flags.erase(flags.begin() + i + 1);
        }
    }
}

BuildCommand::Step lastStepOf(const BuildCommand &command) {
    using Step = BuildCommand::Step;
    const bool makesNoCode = llvm::any_of(command.flags, [](const Flag &flag) {
        return !flag.option.isValid() || flag.isAny({OPT_E, OPT_M, OPT_MM, OPT_fsyntax_only,
                                                     OPT__HASH_HASH_HASH, OPT__version, OPT_help});
    });
    const Step step = command.valueOf({OPT_S})   ? Step::Assembly
                      : command.valueOf({OPT_c}) ? Step::Object
                                                 : Step::Link;
    const bool sharesOutput =
        step != Step::Link && command.output() &&
        llvm::count_if(command.inputs, std::mem_fn(&BuildInput::isSource)) > 1;
    // GCC refuses this, but couldn't tell if it were given a stand-in.
    const bool overwritesInput = llvm::any_of(command.inputs, [&](const BuildInput &input) {
        return llvm::sys::fs::equivalent(input.path, command.output().value_or(""));
    });
    return makesNoCode || sharesOutput || overwritesInput ? Step::NoCode : step;
}

} // namespace

bool BuildInput::isText() const {
    return isSource() ||
           llvm::is_contained({types::TY_CHeader, types::TY_CXXHeader}, typeOf(*this));
}

bool BuildInput::isSource() const {
    return llvm::is_contained({types::TY_C, types::TY_CXX}, typeOf(*this));
}

CommandWords BuildInput::words() const {
    return language.empty() ? CommandWords{path} : CommandWords{"-x", language, path};
}

BuildCommand::BuildCommand(CommandWords words) : written(std::move(words)) {
    const CommandWords expanded = withResponseFilesRead(written);
    hasResponseFile = expanded != written;
    compiler = splitCommand(expanded.empty() ? written : expanded, ".").compiler;
    flags = splitFlags(
        llvm::ArrayRef(expanded).drop_front(std::min(expanded.size(), compiler.program.size())));
    joinGccValues(flags);
    std::string language;
    for (const auto &[position, flag] : llvm::enumerate(flags)) {
        if (flag.isAny({OPT_x}))
            language = flag.value == "none" ? "" : flag.value;
        else if (flag.isAny({OPT_INPUT}))
            inputs.push_back({flag.value, language, static_cast<Index>(position)});
    }
    lastStep = lastStepOf(*this);
}

std::optional<std::string> BuildCommand::valueOf(std::initializer_list<unsigned> ids) const {
    for (const Flag &flag : llvm::reverse(flags))
        if (flag.isAny(ids))
            return flag.value;
    return std::nullopt;
}

std::optional<std::string> BuildCommand::output() const {
    return valueOf({OPT_o});
}

std::optional<std::string> BuildCommand::depfileOf(const BuildInput &source) const {
    if (!valueOf({OPT_MD, OPT_MMD}))
        return std::nullopt;
    std::filesystem::path namesake =
        output().value_or(llvm::sys::path::filename(source.path).str());
    return valueOf({OPT_MF}).value_or(namesake.replace_extension(".d").string());
}

bool BuildCommand::wantsEmptyRules() const {
    return valueOf({OPT_MP}).has_value();
}

std::vector<std::filesystem::path> BuildCommand::includeFolders() const {
    std::vector<std::filesystem::path> folders;
    for (const Flag &flag : flags)
        if (flag.isAny({OPT_I, OPT_iquote, OPT_isystem, OPT_idirafter}))
            folders.emplace_back(flag.value);
    for (const char *variable : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"})
        if (const auto list = llvm::sys::Process::GetEnv(variable))
            for (const llvm::StringRef folder : llvm::split(*list, ':'))
                folders.emplace_back(folder.str());
    return folders;
}

CommandWords BuildCommand::searchForYieldc() const {
    const bool findsIt = llvm::any_of(flags, [](const Flag &flag) {
        return flag.isAny({OPT_I, OPT_isystem, OPT_idirafter}) &&
               llvm::sys::fs::exists(flag.value + "/yieldc.h");
    });
    const bool lacksLastValue = !flags.empty() && !flags.back().option.isValid();
    return findsIt || lacksLastValue ? CommandWords()
                                     : CommandWords{"-idirafter", bundledHeaders().string()};
}

CommandWords BuildCommand::settings() const {
    CommandWords words;
    for (const Flag &flag : flags) {
        const bool isForLinker =
            lastStep == Step::Link && flag.isAny({OPT_l, OPT_Wl_COMMA, OPT_Xlinker});
        if (!isForLinker && !flag.isAny({OPT_INPUT, OPT_x, OPT_o, OPT_c, OPT_S, OPT_M_Group}))
            llvm::append_range(words, flag.words);
    }
    return words;
}

} // namespace yieldc
