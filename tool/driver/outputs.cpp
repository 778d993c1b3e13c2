#include "driver/outputs.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Signals.h>
#include <llvm/Support/raw_ostream.h>

#include <array>
#include <filesystem>
#include <list>

#include <fcntl.h>
#include <unistd.h>

namespace yieldc {
namespace {

namespace fs = std::filesystem;
namespace sys = llvm::sys;

const std::string standardOutput = "/dev/stdout";

struct OutputPlace {
    fs::path path;        // absolute, and behind any links
    bool inPlace = false; // a device, a pipe or a descriptor that the caller opened
};

OutputPlace placeOf(const std::string &name) {
    if (name == "-")
        return {standardOutput, true};
    std::error_code error;
    fs::path path = fs::absolute(name, error);
    constexpr int maxLinks = 40;
    for (int i = 0; i < maxLinks && fs::is_symlink(path, error); ++i) {
        const fs::path folder = fs::canonical(path.parent_path(), error);
        if (folder.string().starts_with("/proc/")) // where /dev/stdout and /dev/fd/3 lead
            return {name, true};
        path = folder / fs::read_symlink(path, error);
    }
    const fs::path real = fs::weakly_canonical(path, error);
    return {error ? path : real, fs::is_other(path, error)};
}

llvm::Error cannotWrite(const Output &output, const std::string &reason) {
    const std::string name = output.path == "-" ? "standard output" : "'" + output.path + "'";
    return llvm::createStringError("cannot write " + name + ": " + reason);
}

llvm::Error checkPlace(const Output &output) {
    const fs::path path = placeOf(output.path).path;
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (fs::is_directory(status))
        return cannotWrite(output, "it is a folder");
    if (!fs::is_directory(path.parent_path(), error))
        return cannotWrite(output, "its folder doesn't exist");
    if (!fs::status_known(status))
        return cannotWrite(output,
                           sys::fs::access(output.path, sys::fs::AccessMode::Exist).message());
    return llvm::Error::success();
}

llvm::Error takeError(llvm::raw_fd_ostream &stream, const Output &output) {
    const std::error_code error = stream.error();
    stream.clear_error();
    return error ? cannotWrite(output, error.message()) : llvm::Error::success();
}

llvm::Error writeTo(llvm::raw_fd_ostream &stream, const Output &output) {
    stream << output.text;
    stream.flush();
    return takeError(stream, output);
}

llvm::Error writeInPlace(const Output &output) {
    if (isSameFile(output.path, "-"))
        return writeTo(llvm::outs(), output);
    std::error_code error;
    llvm::raw_fd_ostream stream(output.path, error, sys::fs::OF_Append);
    return error ? cannotWrite(output, error.message()) : writeTo(stream, output);
}

// A file's next content, which lies beside it until it is kept. LLVM removes it on a signal too.
// LLVM's own TempFile would replace every % in the folder's path.
class Replacement {
public:
    Replacement(const Output &output, const fs::path &path) : output(output), path(path) {}
    Replacement(const Replacement &) = delete;
    Replacement &operator=(const Replacement &) = delete;
    ~Replacement() {
        if (temporary.empty())
            return;
        std::error_code ignored;
        fs::remove(temporary, ignored);
        sys::DontRemoveFileOnSignal(temporary);
    }

    llvm::Error fill() {
        llvm::SmallString<32> name;
        sys::fs::createUniquePath(".yieldc-%%%%%%%%%%%%%%%%", name, /*MakeAbsolute=*/false);
        const std::string chosen = (path.parent_path() / name.c_str()).string();
        int file = -1;
        if (const auto error = sys::fs::openFileForWrite(chosen, file, sys::fs::CD_CreateNew))
            return cannotWrite(output, error.message());
        temporary = chosen;
        sys::RemoveFileOnSignal(temporary);
        llvm::raw_fd_ostream stream(file, /*shouldClose=*/true);
        if (const auto permissions = sys::fs::getPermissions(path.string())) {
            if (const std::error_code error = sys::fs::setPermissions(file, *permissions))
                return cannotWrite(output, error.message());
        }
        stream << output.text;
        stream.close();
        return takeError(stream, output);
    }

    llvm::Error keep() {
        const std::error_code error = sys::fs::rename(temporary, path.string());
        return error ? cannotWrite(output, error.message()) : llvm::Error::success();
    }

private:
    const Output &output;
    fs::path path;
    std::string temporary;
};

} // namespace

void holdClosedStreams() {
    const bool lacksOutput = fcntl(STDOUT_FILENO, F_GETFD) == -1;
    if (sys::Process::FixupStandardFileDescriptors() || !lacksOutput)
        return;
    // The reading end of a pipe refuses writes, and is no file that an option could name.
    if (std::array<int, 2> ends{}; pipe(ends.data()) == 0) {
        dup2(ends[0], STDOUT_FILENO);
        close(ends[0]);
        close(ends[1]);
    }
}

bool isSameFile(const std::string &a, const std::string &b) {
    const fs::path first = placeOf(a).path, second = placeOf(b).path;
    return first == second || sys::fs::equivalent(first.string(), second.string());
}

bool isStream(const std::string &path) {
    return placeOf(path).inPlace;
}

llvm::Error checkOutputs(llvm::ArrayRef<Output> outputs, const std::string &input) {
    for (const auto &[index, output] : llvm::enumerate(outputs)) {
        if (isSameFile(output.path, "/dev/null"))
            continue;
        if (auto error = checkPlace(output))
            return error;
        if (isSameFile(output.path, input))
            return llvm::createStringError(output.option + " would overwrite the input '" + input +
                                           "'; choose another name");
        for (const Output &other : outputs.take_front(index)) {
            if (isSameFile(output.path, other.path))
                return llvm::createStringError(other.option + " and " + output.option +
                                               " would both write to '" + output.path +
                                               "'; give each a file of its own");
        }
    }
    return llvm::Error::success();
}

llvm::Error writeOutputs(llvm::ArrayRef<Output> outputs) {
    std::list<Replacement> staged;
    std::vector<const Output *> streams;
    for (const Output &output : outputs) {
        const OutputPlace place = placeOf(output.path);
        if (place.inPlace)
            streams.push_back(&output);
        else if (auto error = staged.emplace_back(output, place.path).fill())
            return error;
    }
    for (const Output *output : streams) {
        if (auto error = writeInPlace(*output))
            return error;
    }
    // The first goes last: should the run be killed, Make still finds its target out of date.
    for (Replacement &replacement : llvm::reverse(staged)) {
        if (auto error = replacement.keep())
            return error;
    }
    return llvm::Error::success();
}

} // namespace yieldc
