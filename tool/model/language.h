// What differs between C and C++, as the pipeline in driver/pipeline.h sees it.
#pragma once

#include "model/decisions.h"
#include "model/report.h"

#include <iosfwd>

namespace yieldc {

// One parsed file. The pipeline calls these in their order here, and stops after an error.
class Language {
public:
    Language() = default;
    Language(const Language &) = delete;
    Language &operator=(const Language &) = delete;
    virtual ~Language() = default;

    // Finds and checks the coroutines.
    virtual FileSummary summarize() = 0;
    // Rewrites their bodies for the engines that the plan gives them.
    virtual void lower(const FilePlan &plan) = 0;

    // These three may parse that source, to check it or to learn how the target lays out frames.
    virtual std::string writeSource() = 0;
    virtual std::string writeHeader() = 0;
    virtual std::vector<FrameReport> describeFrames() = 0; // for each of FileSummary::defined
    // What a save of its coroutines can hold, as JSON; empty for a language that can't save.
    virtual std::string describeSaves() { return ""; }

    // The #include lines of an input that is a header, and so will be included from elsewhere.
    [[nodiscard]] virtual std::vector<std::string> movedIncludes() const = 0;

    // For --dump.
    [[nodiscard]] virtual const Source &source() const = 0;
    virtual void dumpBodies(std::ostream &out) const = 0;
};

} // namespace yieldc
