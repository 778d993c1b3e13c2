#include "driver/arguments.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/FormatVariadic.h>

#include <array>
#include <set>

namespace yieldc {
namespace {

using llvm::createStringError;
using llvm::StringRef;

struct Option {
    StringRef name;
    StringRef value; // its name in the help; empty for a switch
    StringRef help;  // empty for an option that is only for work on yieldc itself
    bool (*store)(Arguments &, StringRef value); // false if the value is wrong
};

template <bool Arguments::*Field> bool turnOn(Arguments &arguments, StringRef) {
    arguments.*Field = true;
    return true;
}

template <std::optional<std::string> Arguments::*Field>
bool storeText(Arguments &arguments, StringRef value) {
    arguments.*Field = value.str();
    return true;
}

bool storeEngine(Arguments &arguments, StringRef value) {
    arguments.options.engine = value == "stackless"  ? EnginePolicy::Stackless
                               : value == "stackful" ? EnginePolicy::Stackful
                                                     : EnginePolicy::Auto;
    return value == "auto" || arguments.options.engine != EnginePolicy::Auto;
}

bool storeStates(Arguments &arguments, StringRef value) {
    arguments.options.states = value == "dense" ? StateNumbers::Dense : StateNumbers::Line;
    return value == "dense" || value == "line";
}

bool storeGoal(Arguments &arguments, StringRef value) {
    arguments.options.goal = value == "size" ? Goal::Size : Goal::Speed;
    return value == "size" || value == "speed";
}

bool storeDepfileStyle(Arguments &arguments, StringRef value) {
    arguments.depfileStyle = value == "plain" ? DepfileStyle::Plain : DepfileStyle::Make;
    return value == "plain" || value == "make";
}

bool storeNoLine(Arguments &arguments, StringRef) {
    arguments.options.lineDirectives = false;
    return true;
}

bool storeInfer(Arguments &arguments, StringRef /*value*/) {
    arguments.options.infer = true;
    return true;
}

bool storeMarkCopy(Arguments &arguments, StringRef /*value*/) {
    arguments.options.markCopy = true;
    return true;
}

bool storeMaxFrame(Arguments &arguments, StringRef value) {
    return !value.getAsInteger(10, arguments.options.maxFrameBytes.emplace());
}

bool storeDump(Arguments &arguments, StringRef value) {
    const std::optional<Stage> stage = llvm::StringSwitch<std::optional<Stage>>(value)
                                           .Case("command", Stage::Command)
                                           .Case("tokens", Stage::Tokens)
                                           .Case("summaries", Stage::Summaries)
                                           .Case("plan", Stage::Plan)
                                           .Case("bodies", Stage::Bodies)
                                           .Case("output", Stage::Output)
                                           .Default(std::nullopt);
    if (stage)
        arguments.options.dumps.insert(*stage);
    return stage.has_value();
}

bool storeFault(Arguments &arguments, StringRef value) {
    arguments.options.faults.push_back(value.str());
    return value.contains("=>");
}

bool storeNoTwin(Arguments &arguments, StringRef value) {
    for (const StringRef name : llvm::split(value, ','))
        arguments.withoutTwins.insert(name.str());
    return !arguments.withoutTwins.contains("");
}

bool storeCompiler(Arguments &arguments, StringRef value) {
    arguments.compilerCommand = {value.str()};
    return true;
}

constexpr auto options = std::to_array<Option>({
    {"-o", "FILE", "Write the lowered file (default: standard output)",
     storeText<&Arguments::output>},
    {"--header", "FILE", "Write a header that gives other files the frames",
     storeText<&Arguments::header>},
    {"--partial-header", "", "Leave out of it the frames that can't be shared",
     turnOn<&Arguments::partialHeader>},
    {"--depfile", "FILE", "Write dependencies for Make or Ninja", storeText<&Arguments::depfile>},
    {"--depfile-style", "make|plain", "Add an empty rule for each header (default), or none",
     storeDepfileStyle},
    {"-p", "DIR", "Take compiler flags from DIR/compile_commands.json",
     storeText<&Arguments::database>},
    {"--compiler", "COMMAND", "Take types, standard and headers from this compiler",
     storeText<&Arguments::compiler>},
    {"--engine", "auto|stackless|stackful", "Lower what can be (default), everything, or nothing",
     storeEngine},
    {"--infer", "", "Let ordinary C functions pause where a coroutine needs them to", storeInfer},
    {"--states", "line|dense", "Number states by source line (default), or 1, 2, 3", storeStates},
    {"--optimize", "speed|size", "Copy bodies for fast calls, or not (default under -Os)",
     storeGoal},
    {"--no-line", "", "Leave out #line directives", storeNoLine},
    {"--mark-copy", "", "Add a #line even to a file with nothing to lower", storeMarkCopy},
    {"--max-frame", "BYTES", "Make a larger frame an error", storeMaxFrame},
    {"--explain", "", "Tell each coroutine's engine and frame fields, and why",
     turnOn<&Arguments::explain>},
    {"--report", "FILE", "Write the same as JSON", storeText<&Arguments::report>},
    {"--graph", "FILE", "Write the state machines for Graphviz", storeText<&Arguments::graph>},
    {"--scan", "", "Record who may call whom in the files, or in all that -p has",
     turnOn<&Arguments::scans>},
    {"--no-twin", "NAME,...", "For --scan: these functions never pause", storeNoTwin},
    {"--program", "FILE", "Infer with that record of the other files",
     storeText<&Arguments::program>},
    {"--saves", "FILE", "Write what yc_save can save, as JSON", storeText<&Arguments::saves>},
    {"--old-saves", "FILE", "Check that all such saves of an earlier version still load",
     storeText<&Arguments::oldSaves>},
    {"--cc", "COMPILER ARGS...", "Lower the sources among ARGS, and run the compiler",
     storeCompiler},
    {"--dump", "command|tokens|summaries|plan|bodies|output", "", storeDump},
    {"--miswrite", "OLD=>NEW", "", storeFault},
    {"--help", "", "Show this help", turnOn<&Arguments::help>},
    {"--version", "", "Show the version", turnOn<&Arguments::version>},
});

llvm::Error unknownOption(StringRef word) {
    const StringRef name = word.split('=').first;
    const Option &nearest = *llvm::min_element(options, [&](const Option &a, const Option &b) {
        return a.name.edit_distance(name) < b.name.edit_distance(name);
    });
    const bool misspelt = name.size() > 4 && nearest.name.edit_distance(name) <= 2;
    return createStringError(
        "unknown option '" + word + "'; " +
        (misspelt ? "did you mean '" + nearest.name.str() + "'?" : "compiler flags go after '--'"));
}

class Parser {
public:
    explicit Parser(llvm::ArrayRef<const char *> words) : rest(words) {}

    llvm::Expected<Arguments> parse() {
        while (!rest.empty()) {
            const StringRef word = take();
            if (word == "--") {
                arguments.compilerFlags.assign(rest.begin(), rest.end());
                break;
            }
            if (auto error = word.size() > 1 && word[0] == '-' ? readOption(word) : readInput(word))
                return error;
            if (!arguments.compilerCommand.empty()) {
                llvm::append_range(arguments.compilerCommand, rest);
                break;
            }
        }
        if (auto error = complete())
            return error;
        return std::move(arguments);
    }

private:
    StringRef take() {
        const StringRef word = rest.front();
        rest = rest.drop_front();
        return word;
    }

    llvm::Error readInput(StringRef word) {
        if (word == "-")
            return createStringError("standard input can't be lowered; name a file");
        inputs.push_back(word.str());
        return llvm::Error::success();
    }

    llvm::Error readOption(StringRef word) {
        const StringRef name = word == "-h" ? "--help" : word.split('=').first;
        const auto *option =
            llvm::find_if(options, [&](const Option &o) { return o.name == name; });
        if (option == options.end())
            return unknownOption(word);

        const bool joined = word.contains('=');
        StringRef value = word.split('=').second;
        if (option->value.empty() && joined)
            return createStringError("'" + name + "' takes no value");
        if (!option->value.empty()) {
            if (!joined && !rest.empty() && !StringRef(rest.front()).starts_with("--"))
                value = take();
            if (value.empty())
                return createStringError("'" + name + "' needs a value: " + option->value);
            // A later setting overrides an earlier one, but a lost file would be a surprise.
            if (option->value == "FILE" && given.contains(name))
                return createStringError("'" + name + "' is given twice");
        }
        given.insert(option->name);
        if (!option->store(arguments, value))
            return createStringError("'" + value + "' is not a value for '" + name +
                                     "', which takes " + option->value);
        return llvm::Error::success();
    }

    llvm::Error checkLowering() {
        if (inputs.empty())
            return createStringError("no input file; see 'yieldc --help'");
        if (inputs.size() > 1)
            return createStringError("two input files, '" + inputs[0] + "' and '" + inputs[1] +
                                     "'; run yieldc once for each");
        arguments.input = inputs.front();
        return llvm::Error::success();
    }

    llvm::Error checkScan() {
        if (inputs.empty() && !arguments.database)
            return createStringError("'--scan' needs files, or '-p' for all that a database has");
        arguments.scanned = inputs;
        const std::set<StringRef> own{"--scan",    "--no-twin",       "-o", "--header",
                                      "--depfile", "--depfile-style", "-p", "--compiler"};
        for (const StringRef name : given)
            if (!own.contains(name))
                return refuse({name}, "'--scan', which lowers nothing");
        return llvm::Error::success();
    }

    llvm::Error checkLauncher() const {
        if (!inputs.empty())
            return createStringError("'" + inputs.front() +
                                     "' stands before '--cc'; give it to the compiler");
        return refuse(
            {"-o", "--depfile", "--depfile-style", "-p", "--compiler", "--no-line", "--mark-copy"},
            "'--cc', which takes its files and flags from the compiler's command");
    }

    llvm::Error refuse(std::initializer_list<StringRef> names, StringRef mode) const {
        for (const StringRef name : names)
            if (given.contains(name))
                return createStringError("'" + name + "' doesn't go with " + mode);
        return llvm::Error::success();
    }

    llvm::Error complete() {
        if (arguments.help || arguments.version)
            return llvm::Error::success();
        if (auto error = arguments.scans                     ? checkScan()
                         : arguments.compilerCommand.empty() ? checkLowering()
                                                             : checkLauncher())
            return error;
        if (!arguments.withoutTwins.empty() && !arguments.scans)
            return createStringError("'--no-twin' needs '--scan'");
        if (arguments.partialHeader && !arguments.header)
            return createStringError("'--partial-header' needs '--header'");
        if (arguments.depfile && arguments.output.value_or("-") == "-")
            return createStringError("'--depfile' needs '-o', which names the rule's target");
        arguments.options.headerPath = arguments.header.value_or("");
        arguments.options.transitions = arguments.graph || arguments.report;
        if (arguments.header)
            arguments.options.header =
                arguments.partialHeader ? HeaderPolicy::Partial : HeaderPolicy::Complete;
        arguments.options.report = arguments.explain || arguments.report || arguments.graph;
        return llvm::Error::success();
    }

    llvm::ArrayRef<const char *> rest;
    Arguments arguments;
    std::vector<std::string> inputs;
    std::set<StringRef> given;
};

} // namespace

llvm::Expected<Arguments> parseArguments(llvm::ArrayRef<const char *> words) {
    llvm::BumpPtrAllocator storage;
    // The compiler's own response files are left to it.
    const llvm::ArrayRef<const char *> own =
        words.take_until([](StringRef word) { return word.split('=').first == "--cc"; });
    llvm::SmallVector<const char *> expanded(own);
    if (auto error = llvm::cl::ExpansionContext(storage, llvm::cl::TokenizeGNUCommandLine)
                         .expandResponseFiles(expanded))
        return error;
    for (StringRef word : expanded) {
        if (word.consume_front("@"))
            return createStringError("there is no response file '" + word + "'");
    }
    llvm::append_range(expanded, words.drop_front(own.size()));
    return Parser(expanded).parse();
}

std::string helpText() {
    std::string text = "Usage: yieldc FILE [options] [-- compiler flags]\n"
                       "       yieldc --scan FILE... -o PROGRAM.json [-- compiler flags]\n"
                       "       yieldc [options] --cc COMPILER ARGS...\n\n"
                       "Rewrites the coroutines in a C or C++ file as frame structs and step "
                       "functions.\n\nOptions:\n";
    constexpr std::size_t column = 20;
    for (const Option &option : options) {
        if (option.help.empty())
            continue;
        std::string usage = option.name.str();
        if (!option.value.empty())
            usage += (option.name.starts_with("--") && option.name != "--cc" ? "=" : " ") +
                     option.value.str();
        usage += usage.size() < column ? std::string(column - usage.size(), ' ')
                                       : '\n' + std::string(column + 2, ' ');
        text += "  " + usage + option.help.str() + '\n';
    }
    return text + "  @FILE               Read more arguments from FILE\n\n"
                  "An output named '-' is standard output.\n"
                  "Exit status: 0; 1 for errors in the source; 2 for a wrong call.\n";
}

} // namespace yieldc
