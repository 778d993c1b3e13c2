// A recursive generator, lowered the way that the tool lowers one:
//
//     YC_GENERATOR(int) long countdown(int depth) {
//         yc_defer(cancelled.push_back(depth));   // noted only if cancelled
//         yc_yield(depth);
//         if (depth == 0)
//             return 0;
//         long below = countdown(depth - 1);
//         return below + depth;
//     }
#pragma once

#include <yieldc/handle.h>

#include <cstddef>
#include <cstdint>
#include <vector>

template <std::size_t Align = alignof(long)> struct alignas(Align) Countdown {
    enum : unsigned short { fresh, yielded = 5, calling = 8, done = 9 };

    unsigned short state;
    int depth;
    long result;
    yc_chain chain;

    static inline std::vector<int> cancelled;
    static inline bool misaligned = false;

    static yc_status step(void *pointer, yc_io *io) {
        auto &frame = *static_cast<Countdown *>(pointer);
        misaligned = misaligned || reinterpret_cast<std::uintptr_t>(pointer) % Align != 0;
        switch (frame.state) {
        case fresh:
            if (io->out)
                *static_cast<int *>(io->out) = frame.depth;
            frame.state = yielded;
            return YC_VALUE;
        case yielded:
            frame.result = 0;
            if (frame.depth > 0) {
                auto *callee = static_cast<Countdown *>(yc_push(io, &type));
                if (!callee)
                    return YC_NO_MEMORY;
                callee->depth = frame.depth - 1;
                frame.state = calling;
                return YC_CALLING;
            }
            break;
        case calling:
            yc_pop(io, &frame.result);
            frame.result += frame.depth;
            break;
        }
        frame.state = done;
        return YC_DONE;
    }

    static void cancel(void *pointer) {
        auto &frame = *static_cast<Countdown *>(pointer);
        if (frame.state != fresh && frame.state != done)
            cancelled.push_back(frame.depth);
        frame.state = done;
    }

    static yc_status resume(void *pointer, void *out) {
        yc_io io{out, nullptr, nullptr, &static_cast<Countdown *>(pointer)->chain};
        return yc_run(step, pointer, &io);
    }

    static void destroy(void *pointer) {
        yc_unwind(&static_cast<Countdown *>(pointer)->chain);
        cancel(pointer);
    }

    static Countdown from(int depth) {
        cancelled.clear();
        return {fresh, depth, 0, {}};
    }

    yc_status next(int *out = nullptr) { return resume(this, out); }

    static constexpr yc_type describe() {
        yc_type described{};
        described.name = "countdown";
        described.step = step;
        described.cancel = cancel;
        described.resume = resume;
        described.destroy = destroy;
        described.size = sizeof(Countdown);
        described.align = Align;
        described.state_size = sizeof(state);
        described.result_offset = offsetof(Countdown, result);
        described.result_size = sizeof(result);
        described.chain_offset = offsetof(Countdown, chain);
        return described;
    }

    static const yc_type type;
};

template <std::size_t Align> const yc_type Countdown<Align>::type = describe();
