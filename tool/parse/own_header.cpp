#include "parse/own_header.h"

#include "model/banner.h"

#include <clang/Lex/Preprocessor.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <llvm/Support/Path.h>

namespace yieldc {
namespace {

using namespace clang;

class UnwrittenHeader : public PPCallbacks {
public:
    explicit UnwrittenHeader(StringRef path) : name_(llvm::sys::path::filename(path)) {}

    bool FileNotFound(StringRef included) override {
        return llvm::sys::path::filename(included) == name_;
    }

private:
    StringRef name_;
};

} // namespace

void ignoreEarlierHeader(CompilerInstance &compiler, const std::string &path) {
    const auto earlier = llvm::MemoryBuffer::getFile(path);
    if (earlier && isGenerated((*earlier)->getBuffer()))
        compiler.getPreprocessorOpts().addRemappedFile(
            path, llvm::MemoryBuffer::getMemBuffer("").release());
}

void allowUnwrittenHeader(Preprocessor &preprocessor, const std::string &path) {
    preprocessor.addPPCallbacks(std::make_unique<UnwrittenHeader>(path));
}

} // namespace yieldc
