#include "toolchain/build_steps.h"

#include "toolchain/llvm_version.h"

namespace yieldc {
namespace {

namespace fs = std::filesystem;
using llvm::StringRef;
using namespace driver_options;
using Step = BuildCommand::Step;

CommandWords searchBeside(const BuildInput &source) {
    const fs::path folder = fs::path(source.path).parent_path();
    return {"-iquote", folder.empty() ? "." : folder.string()};
}

std::string defaultOutput(const BuildInput &source, const char *extension) {
    return fs::path(source.path).filename().replace_extension(extension).string();
}

// GCC applies only the last map that fits a path, so ours has to do the work of the user's.
std::string nameInDebugInformation(const BuildCommand &command, const BuildInput &source) {
    for (const Flag &flag : llvm::reverse(command.flags)) {
        const auto [from, to] = StringRef(flag.value).rsplit('=');
        StringRef rest = source.path;
        if (flag.isAny({OPT_ffile_prefix_map_EQ, OPT_fdebug_prefix_map_EQ}) &&
            rest.consume_front(from))
            return (to + rest).str();
    }
    return source.path;
}

// `gcc a.c -o out/app` puts its notes for gcov in out/app-a.gcno, and `gcc a.c -o out/a` in
// out/a.gcno.
CommandWords auxiliaryNamesOfLink(const BuildCommand &command, const BuildInput &source) {
    const fs::path path = source.path;
    fs::path program = command.output().value_or("a.out");
    if (program.filename() == "a.out" || program.extension() == ".exe")
        program.replace_extension();
    const bool isNamesake = command.inputs.size() == 1 && program.filename() == path.stem();
    return {
        "-dumpdir",      isNamesake ? program.remove_filename().string() : program.string() + '-',
        "-dumpbase",     path.filename().string(),
        "-dumpbase-ext", path.extension().string()};
}

} // namespace

CommandWords compileStep(const BuildCommand &command, const BuildInput &source,
                         const StandIn &standIn, const std::string &object) {
    CommandWords words =
        standIn.place == StandIn::Place::Apart ? searchBeside(source) : CommandWords();
    llvm::append_range(words, command.settings());
    const bool links = command.lastStep == Step::Link;
    const bool stopsAtAssembly = command.lastStep == Step::Assembly;
    words.insert(words.end(), {stopsAtAssembly ? "-S" : "-c", "-o",
                               links ? object
                                     : command.output().value_or(
                                           defaultOutput(source, stopsAtAssembly ? ".s" : ".o"))});
    if (const auto entry = command.valueOf({OPT_MJ}))
        words.insert(words.end(), {"-MJ", *entry});
    BuildInput read = source;
    if (standIn.place == StandIn::Place::Remapped)
        llvm::append_range(words, remapping(source, standIn));
    else
        read.path = standIn.path;
    if (const unsigned gcc = standIn.compiler.gccVersion; gcc != 0) {
        words.push_back((gcc >= 8 ? "-ffile-prefix-map=" : "-fdebug-prefix-map=") + standIn.path +
                        '=' + nameInDebugInformation(command, source));
        if (links && gcc >= 11)
            llvm::append_range(words, auxiliaryNamesOfLink(command, source));
    }
    llvm::append_range(words, read.words());
    return words;
}

CommandWords remapping(const BuildInput &source, const StandIn &standIn) {
    return {"-Xclang", "-remap-file", "-Xclang", source.path + ';' + standIn.path};
}

CommandWords plainStep(const BuildCommand &command, const BuildInput &input) {
    CommandWords words;
    for (const Flag &flag : command.flags)
        if (!flag.isAny({OPT_INPUT, OPT_x}))
            llvm::append_range(words, flag.words);
    llvm::append_range(words, input.words());
    return words;
}

CommandWords depfileStep(const BuildCommand &command, const BuildInput &source) {
    CommandWords words = command.settings();
    words.insert(words.end(), {"-w", command.valueOf({OPT_MMD}) ? "-MM" : "-M", "-MF",
                               command.depfileOf(source).value_or("")});
    for (const Flag &flag : command.flags)
        if (flag.isAny({OPT_MT, OPT_MQ, OPT_MP}))
            llvm::append_range(words, flag.words);
    if (const auto output = command.output(); output && !command.valueOf({OPT_MT, OPT_MQ}))
        words.insert(words.end(), {"-MQ", *output});
    llvm::append_range(words, source.words());
    return words;
}

CommandWords linkStep(const BuildCommand &command, const std::map<Index, std::string> &objects) {
    CommandWords words;
    std::string language;
    const auto *input = command.inputs.data();
    for (const Flag &flag : command.flags) {
        if (!flag.isAny({OPT_INPUT, OPT_x}))
            llvm::append_range(words, flag.words);
        if (!flag.isAny({OPT_INPUT}))
            continue;
        const auto object = objects.find(input->position);
        const std::string wanted = object == objects.end() ? input->language : "";
        if (std::exchange(language, wanted) != wanted)
            words.insert(words.end(), {"-x", wanted.empty() ? "none" : wanted});
        words.push_back(object == objects.end() ? input->path : object->second);
        ++input;
    }
    return words;
}

bool findsSameHeadersApart(const BuildCommand &command, const BuildInput &source) {
    const auto headersWith = [&](CommandWords words) {
        llvm::append_range(words, command.settings());
        words.insert(words.end(), {"-w", "-M"});
        llvm::append_range(words, command.searchForYieldc());
        llvm::append_range(words, source.words());
        return llvm::expectedToOptional(command.compiler.run(words));
    };
    return headersWith({}) == headersWith(searchBeside(source));
}

} // namespace yieldc
