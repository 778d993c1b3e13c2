#include "cxx/read/measure.h"

#include "cxx/ast/syntax.h"
#include "cxx/read/unlowered_frames.h"

#include <clang/Sema/SemaConsumer.h>

namespace yieldc::cxx {
namespace {

using namespace clang;

class ProbeReader : public SemaConsumer {
public:
    explicit ProbeReader(std::map<Index, ProbedFrame> &frames) : frames_(frames) {}

    void InitializeSema(Sema &sema) override { sema_ = &sema; }
    bool shouldSkipFunctionBody(Decl *function) override { return isInStandardLibrary(function); }

    void HandleTagDeclDefinition(TagDecl *tag) override {
        refuseUnloweredFrame(*sema_, tag);
        const auto *record = dyn_cast<ClassTemplateSpecializationDecl>(tag);
        if (record == nullptr || !isInNamespace(record, "impl") ||
            (record->getName() != "measured_frame" && record->getName() != "measured_part"))
            return;
        const auto number = [&](unsigned index) {
            return record->getTemplateArgs()[index].getAsIntegral().getZExtValue();
        };
        ProbedFrame &frame = frames_[number(0)];
        const std::uint64_t total = number(1);
        if (total > frame.bytes)
            (frame = {}).bytes = total;
        if (total < frame.bytes)
            return;
        if (record->getName() == "measured_part") {
            frame.parts[number(2)] = {.offset = number(3), .bytes = number(4)};
            return;
        }
        frame.localsOffset = number(2);
        frame.allocatedBytes = number(3);
        frame.allocatedAlign = number(4);
    }

private:
    Sema *sema_ = nullptr;
    std::map<Index, ProbedFrame> &frames_;
};

} // namespace

Measured measure(const std::vector<std::string> &commandLine, const std::string &ownHeader,
                 const std::string &generated, Bodies ofLibrary) {
    std::vector<std::string> command = commandLine;
    command.insert(command.begin() + 1, {"-DYC_PROBE", "-w"});
    Measured result;
    result.errors = reparse(command, ownHeader, generated, ofLibrary,
                            std::make_unique<ProbeReader>(result.frames));
    return result;
}

} // namespace yieldc::cxx
