// The driver of both the lowered and the blocking program.
#ifndef DRIVE_HPP
#define DRIVE_HPP

#include "trace.hpp"

#include <yieldc.h>

// Stands first in each `catch (...)`, where the oracle has to let a cancellation through.
#ifndef PASS_CANCELLATION
#define PASS_CANCELLATION() (void)0
#endif

template <class Frame, class Feed> void drive(Frame &frame, Feed feed) {
    for (;;) {
        int value = 0;
        const yc_status status = frame.next(&value);
        if (status == YC_DONE) {
            frame.result(&value);
            note("result", value);
            return;
        }
        overwrite_stack();
        if (status < 0 || suspended(status, value)) {
            frame.destroy();
            note("result", -1);
            return;
        }
        if (status == YC_NEEDS_INPUT)
            feed();
    }
}

template <class Frame> void drive(Frame &frame) {
    drive(frame, [] {});
}

template <class Frame> void drive_with_input(Frame &frame) {
    drive(frame, [&] {
        int value = 0;
        if (next_input(&value))
            frame.send(value);
        else
            frame.close();
    });
}

#endif
