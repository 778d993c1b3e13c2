// How a stackless body suspends, calls other coroutines and finishes, in each of its copies.
#pragma once

#include "c/emit/body_writer.h"
#include "c/emit/shared_waits.h"

namespace yieldc {

// The statement that gives the frame its final state.
std::string markDone(const Subject &subject);
std::string calleeFrame(const Subject &subject, const Suspension &call);
// A condition that steps an embedded callee, and holds unless it finishes.
std::string stepOf(const Subject &subject, const Suspension &call);

class SuspensionWriter final : public EngineWriter {
public:
    SuspensionWriter(Writer &out, const Subject &subject);

    // The locals that its statements use, each with a space before it.
    [[nodiscard]] std::string declarations(Copy copy) const;
    [[nodiscard]] const SharedWaits &sharedWaits() const { return sharedWaits_; }

    void suspend(BodyWriter &body, const Node &node) override;
    void finish(BodyWriter &body, const Node &node) override;
    [[nodiscard]] bool finishNeedsBraces() const override { return true; }
    void notePending(Index /*cleanup*/) override {} // the state says it

private:
    [[nodiscard]] std::string leave(const BodyWriter &body, const std::string &status) const;
    [[nodiscard]] std::string save(const BodyWriter &body, const Suspension &suspension) const;
    [[nodiscard]] std::string resume(const Suspension &suspension) const;
    [[nodiscard]] std::string resultOf(const Suspension &call) const;
    [[nodiscard]] std::string resultAddress(const Suspension &call) const;

    void pause(const BodyWriter &body, const Suspension &suspension, const std::string &status);
    void setStateAndWait(const BodyWriter &body, const Suspension &suspension);
    void callEmbedded(BodyWriter &body, const Node &node);
    void callAllocated(BodyWriter &body, const Node &node);
    void callNatively(BodyWriter &body, const Node &node);
    void finishResumedCall(const Suspension &call);

    Writer &out_;
    const Subject &subject_;
    const Plan &plan_;
    const LocalNames &names_;
    SharedWaits sharedWaits_;
    std::map<Index, std::string> outcomes_; // a local for what each callee's start function gives
};

} // namespace yieldc
