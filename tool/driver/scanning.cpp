#include "driver/scanning.h"

#include "driver/outputs.h"
#include "model/banner.h"
#include "scans/program_file.h"
#include "scans/stamps.h"
#include "toolchain/build_command.h"
#include "toolchain/database.h"
#include "toolchain/system_headers.h"

#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/ThreadPool.h>

#include <set>

namespace yieldc {
namespace {

namespace fs = std::filesystem;

// One source to scan, and what came of it.
struct ScanJob {
    CompileRequest request;
    bool isNamed = true; // rather than one of a whole database, which may be of any language

    std::optional<Scan> scan;
    std::vector<std::string> dependencies;
    std::string wrongCall;
    bool hasErrors = false;
};

bool isEarlierScan(const std::string &input) {
    return input.ends_with(".json");
}

ScanJob jobFor(const std::string &source, const Arguments &arguments) {
    ScanJob job;
    job.request = {source, std::nullopt, arguments.database, arguments.compiler,
                   arguments.compilerFlags};
    return job;
}

// One for each file, however often it is named. A database often has a file twice, with and
// without -fPIC.
llvm::Expected<std::vector<ScanJob>> planJobs(const Arguments &arguments) {
    std::map<std::string, DatabaseEntry> entries;
    if (arguments.database) {
        auto all = readDatabase(*arguments.database);
        if (!all)
            return all.takeError();
        for (DatabaseEntry &entry : *all)
            entries.try_emplace(identityOf(entry.file), entry);
    }
    std::map<std::string, ScanJob> jobs;
    for (const std::string &source : arguments.scanned)
        if (!isEarlierScan(source))
            jobs.try_emplace(identityOf(source), jobFor(source, arguments));
    for (const auto &[identity, entry] : entries) {
        if (arguments.scanned.empty() && BuildInput{entry.file, ""}.isSource())
            jobs.try_emplace(identity, jobFor(entry.file, arguments)).first->second.isNamed = false;
        if (const auto job = jobs.find(identity); job != jobs.end())
            job->second.request.call = entry.call;
    }
    std::vector<ScanJob> list;
    llvm::append_range(list, llvm::make_second_range(jobs));
    return list;
}

// What yieldc generates is left out, since lowering rewrites it after the scan.
std::vector<FileRead> readsOf(const ScanJob &job, const CommandWords &command) {
    std::set<FileRead> reads{FileRead::asItIsNow(identityOf(job.request.input))};
    for (const std::string &path : job.dependencies) {
        if (isInSystemFolder(path, command))
            continue;
        if (const auto file = llvm::MemoryBuffer::getFile(path);
            file && !isGenerated((*file)->getBuffer()))
            reads.insert({identityOf(path), digestOf((*file)->getBuffer())});
    }
    return {reads.begin(), reads.end()};
}

llvm::Error scanSource(ScanJob &job, Options options) {
    const std::string &source = job.request.input;
    if (auto error = checkInput(source))
        return error;
    auto command = clangCommand(job.request);
    if (!command)
        return command.takeError();
    if (command->isCxx)
        return job.isNamed
                   ? llvm::createStringError("'" + source + "' is C++, and only C is scanned")
                   : llvm::Error::success();
    options.compiler = command->facts;
    std::optional<ScannedFile> scanned = scanFile(command->words, options);
    job.hasErrors = !scanned;
    if (!scanned)
        return llvm::Error::success();
    job.dependencies = std::move(scanned->dependencies);
    job.scan = {identityOf(source), stampName(source), readsOf(job, command->words),
                std::move(scanned->facts)};
    return llvm::Error::success();
}

void runJobs(std::vector<ScanJob> &jobs, const Options &options) {
    llvm::DefaultThreadPool threads;
    for (ScanJob &job : jobs)
        threads.async([&] { job.wrongCall = llvm::toString(scanSource(job, options)); });
    threads.wait();
}

// In the order of their paths. A source that has just been scanned replaces its earlier scan.
llvm::Expected<ScannedProgram> joinScans(std::vector<ScanJob> &jobs, const Arguments &arguments) {
    std::map<std::string, Scan> byPath;
    std::set<std::string> withoutTwins = arguments.withoutTwins;
    for (ScanJob &job : jobs)
        if (job.scan)
            byPath[job.scan->path] = std::move(*job.scan);
    for (const std::string &input : std::set(arguments.scanned.begin(), arguments.scanned.end())) {
        if (!isEarlierScan(input))
            continue;
        auto earlier = ProgramFile::open(input);
        if (!earlier)
            return earlier.takeError();
        const ScannedProgram part = earlier->whole();
        withoutTwins.insert(part.withoutTwins.begin(), part.withoutTwins.end());
        for (const Scan &scan : part.scans)
            if (byPath.try_emplace(scan.path, scan).second)
                if (auto error = checkReads(scan.reads, input))
                    return error;
    }
    if (byPath.empty())
        return llvm::createStringError("there is no C source to scan");
    std::vector<Scan> scans;
    for (Scan &scan : llvm::make_second_range(byPath))
        scans.push_back(std::move(scan));
    const std::string output = arguments.output.value_or("-");
    return ScannedProgram{std::move(scans),
                          {withoutTwins.begin(), withoutTwins.end()},
                          fs::path(identityOf(isStream(output) ? "-" : output)).parent_path()};
}

llvm::Error checkWithoutTwins(const ScannedProgram &program) {
    std::set<std::string> unknown(program.withoutTwins.begin(), program.withoutTwins.end());
    for (const Scan &scan : program.scans)
        for (const FunctionFacts &function : scan.facts.functions)
            if (function.isDefined && !function.isCoroutine && !function.suspends &&
                !function.asksIfItCan)
                unknown.erase(nameInKey(function.key));
    if (unknown.empty())
        return llvm::Error::success();
    return llvm::createStringError("--no-twin names '" + *unknown.begin() +
                                   "', which is no plain function of the scanned files");
}

llvm::Error addDepfile(std::vector<Output> &outputs, const std::vector<ScanJob> &jobs,
                       const Arguments &arguments) {
    std::vector<std::string> files = arguments.scanned;
    std::set<std::string> known(files.begin(), files.end());
    for (const ScanJob &job : jobs)
        for (const std::string &file : job.dependencies)
            if (fs::exists(file) && !isSameFile(file, arguments.header.value_or("-")) &&
                known.insert(file).second)
                files.push_back(file);
    auto text = depfileText(outputs.front().path, files, arguments.depfileStyle);
    if (!text)
        return text.takeError();
    outputs.push_back({"--depfile", *arguments.depfile, *text});
    return llvm::Error::success();
}

// `yieldc --scan -o a.c b.c` is an easy slip, and so is naming compile_commands.json.
llvm::Error checkReplaceable(const std::string &path) {
    if (isStream(path))
        return llvm::Error::success();
    const auto earlier = llvm::MemoryBuffer::getFile(path);
    if (!earlier || (*earlier)->getBufferSize() == 0 || looksLikeScan((*earlier)->getBuffer()))
        return llvm::Error::success();
    return llvm::createStringError("-o would overwrite '" + path +
                                   "', which is not a scan; choose another name");
}

llvm::Error writeProgram(ScannedProgram program, const std::vector<ScanJob> &jobs,
                         const Arguments &arguments) {
    const std::string path = arguments.output.value_or("-");
    std::vector<Output> outputs{{"-o", path, ""}};
    if (arguments.depfile)
        if (auto error = addDepfile(outputs, jobs, arguments))
            return error;
    std::set<std::string> read;
    for (const Scan &scan : program.scans)
        for (const FileRead &file : scan.reads)
            if (read.insert(file.path).second)
                if (auto error = checkOutputs(outputs, file.path))
                    return error;
    if (auto error = checkReplaceable(path))
        return error;

    const std::vector<FileAnswers> answers = searchScans(program);
    if (!isStream(path)) {
        std::error_code ignored; // writing into it will tell
        fs::create_directory(stampFolder(path), ignored);
        for (const auto &[stamp, text] : changedStamps(path, program.scans, answers))
            outputs.push_back({"--scan", stamp, text});
    }
    outputs.front().text = programText(std::move(program), answers);
    return writeOutputs(outputs);
}

} // namespace

llvm::Expected<ExitStatus> scanAndWrite(const Arguments &arguments) {
    auto jobs = planJobs(arguments);
    if (!jobs)
        return jobs.takeError();
    runJobs(*jobs, arguments.options);
    for (const ScanJob &job : *jobs)
        if (!job.wrongCall.empty())
            return llvm::createStringError(job.wrongCall);
    if (llvm::any_of(*jobs, std::mem_fn(&ScanJob::hasErrors)))
        return ExitStatus::SourceErrors;
    auto program = joinScans(*jobs, arguments);
    if (!program)
        return program.takeError();
    if (auto error = checkWithoutTwins(*program))
        return error;
    if (auto error = writeProgram(std::move(*program), *jobs, arguments))
        return error;
    return ExitStatus::Success;
}

} // namespace yieldc
