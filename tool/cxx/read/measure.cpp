#include "cxx/read/measure.h"

#include "cxx/ast/syntax.h"
#include "parse/reparse.h"

#include <clang/AST/ASTConsumer.h>

namespace yieldc::cxx {
namespace {

using namespace clang;

class Consumer : public ASTConsumer {
public:
    explicit Consumer(std::optional<std::map<Index, MeasuredFrame>> &result) : result_(result) {}

    void HandleTagDeclDefinition(TagDecl *tag) override {
        const auto *record = dyn_cast<ClassTemplateSpecializationDecl>(tag);
        if (record == nullptr || record->getName() != "measured" || !isInNamespace(record, "impl"))
            return;
        const auto number = [&](unsigned index) {
            return record->getTemplateArgs()[index].getAsIntegral().getExtValue();
        };
        MeasuredFrame &frame = frames_[number(0)];
        const Extent extent{static_cast<std::uint64_t>(number(2)),
                            static_cast<std::uint64_t>(number(3))};
        const auto total = static_cast<std::uint64_t>(number(4));
        if (total > frame.bytes)
            (frame = {}).bytes = total;
        if (total < frame.bytes)
            return;
        if (number(1) == -2)
            std::tie(frame.allocatedAlign, frame.allocatedBytes) =
                std::pair(extent.offset, extent.bytes);
        else if (number(1) == -1)
            frame.localsOffset = extent.offset;
        else
            frame.parts[number(1)] = extent;
    }

    void HandleTranslationUnit(ASTContext &ast) override {
        if (!ast.getDiagnostics().hasErrorOccurred())
            result_ = std::move(frames_);
    }

private:
    std::optional<std::map<Index, MeasuredFrame>> &result_;
    std::map<Index, MeasuredFrame> frames_;
};

} // namespace

std::optional<std::map<Index, MeasuredFrame>> measure(const std::vector<std::string> &commandLine,
                                                      const std::string &ownHeader,
                                                      const std::string &generated) {
    std::vector<std::string> command = commandLine;
    command.insert(command.begin() + 1, {"-DYC_PROBE", "-w"});
    std::optional<std::map<Index, MeasuredFrame>> result;
    reparse(command, ownHeader, generated, Bodies::Parse, std::make_unique<Consumer>(result));
    return result;
}

} // namespace yieldc::cxx
