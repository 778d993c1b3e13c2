// For size, the code that waits for one callee, or for input, stands once before the switch. Each
// place only sets its state and jumps there, and the switch brings it back:
//
//     if (0) { yc_wait_for_get8: frame->get8.state = 0; }
//     switch (frame->state) {
//     case 0: case 1: break;
//     default: if ((status = yc_step_get8(...)) != YC_DONE) { return status; }
//     break; } switch (frame->state) { case 0: ...
//         yc_args_get8(&frame->get8, in); frame->state = 7; goto yc_wait_for_get8; case 7: ...
//
// A call goes through the first switch as a resume does. So the loop that this makes has one way
// in, which WebAssembly needs, and which saves code elsewhere too.
#pragma once

#include "c/emit/subject.h"

namespace yieldc {

// A statement that returns unless the callee finishes, or there is input.
std::string waitFor(const Subject &subject, const Suspension &suspension);

class SharedWaits {
public:
    explicit SharedWaits(const Subject &subject);

    // Where the suspension jumps to, or nothing if it has a wait of its own.
    [[nodiscard]] std::string labelOf(const Suspension &suspension) const;
    // The switch that holds them all, or nothing.
    [[nodiscard]] std::string text() const;

private:
    struct Wait {
        std::string label;
        std::vector<const Node *> places;
    };

    [[nodiscard]] const Suspension &suspensionAt(const Node &place) const;

    const Subject &subject_;
    std::map<Index, Wait> waits_; // by the callee's field, which is none for input
};

} // namespace yieldc
