#include "driver/outputs.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/raw_ostream.h>

#include <filesystem>
#include <list>

namespace yieldc {
namespace {

namespace fs = std::filesystem;
namespace sys = llvm::sys;

const std::string standardOutput = "/dev/stdout";

struct Destination {
    fs::path path;        // absolute, and behind any links
    bool inPlace = false; // a device, a pipe or a descriptor that the caller opened
};

Destination destinationOf(const std::string &name) {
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
    const fs::path path = destinationOf(output.path).path;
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

llvm::Error writeTo(llvm::raw_fd_ostream &stream, const Output &output) {
    stream << output.text;
    stream.flush();
    const std::error_code error = stream.error();
    stream.clear_error();
    return error ? cannotWrite(output, error.message()) : llvm::Error::success();
}

llvm::Error writeInPlace(const Output &output) {
    if (isSameFile(output.path, "-"))
        return writeTo(llvm::outs(), output);
    std::error_code error;
    llvm::raw_fd_ostream stream(output.path, error, sys::fs::OF_Append);
    return error ? cannotWrite(output, error.message()) : writeTo(stream, output);
}

// A file's next content, which lies beside it until it is kept. LLVM removes it on a signal too.
class Replacement {
public:
    Replacement(const Output &output, const fs::path &path, sys::fs::TempFile file)
        : output(output), path(path.string()), file(std::move(file)) {}
    Replacement(const Replacement &) = delete;
    Replacement &operator=(const Replacement &) = delete;
    ~Replacement() { llvm::consumeError(file.discard()); }

    llvm::Error fill() {
        if (const auto permissions = sys::fs::getPermissions(path)) {
            if (const std::error_code error = sys::fs::setPermissions(file.FD, *permissions))
                return cannotWrite(output, error.message());
        }
        llvm::raw_fd_ostream stream(file.FD, /*shouldClose=*/false);
        return writeTo(stream, output);
    }

    llvm::Error keep() {
        if (auto error = file.keep(path))
            return cannotWrite(output, llvm::toString(std::move(error)));
        return llvm::Error::success();
    }

private:
    const Output &output;
    std::string path;
    sys::fs::TempFile file;
};

llvm::Error stage(const Output &output, const fs::path &path, std::list<Replacement> &staged) {
    auto file = sys::fs::TempFile::create((path.parent_path() / ".yieldc-%%%%%%%%").string());
    if (!file)
        return cannotWrite(output, llvm::toString(file.takeError()));
    return staged.emplace_back(output, path, std::move(*file)).fill();
}

} // namespace

bool isSameFile(const std::string &a, const std::string &b) {
    const fs::path first = destinationOf(a).path, second = destinationOf(b).path;
    return first == second || sys::fs::equivalent(first.string(), second.string());
}

bool isStream(const std::string &path) {
    return destinationOf(path).inPlace;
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
        const Destination destination = destinationOf(output.path);
        if (destination.inPlace)
            streams.push_back(&output);
        else if (auto error = stage(output, destination.path, staged))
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
