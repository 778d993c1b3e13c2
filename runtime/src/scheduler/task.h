// A task's record. Tasks name one another by index, since there may be millions, or very little
// room.
//
// The files of this folder are for every target. They call no library, and keep to the C++14 of old
// cross compilers. What differs is in hosted/ and bare/.
#pragma once

#include "../exported.h"
#include "../hints.h"

namespace yc {
namespace runtime {

#if YC_HAS_LIBC
using TaskIndex = uint32_t;
using TaskId = uint64_t;
#else
using TaskIndex = uint16_t;
using TaskId = uint32_t;
#endif
constexpr TaskIndex no_task = 0;

enum class TaskState : uint8_t {
    unused,
    running,
    blocked,
    ready,   // and so in the list of that name
    polling, // likewise: a handle in a yc_wait_until of its own
    done,
    cancelled,
    failed,
    threw
};

// Where there is room, a whole byte takes less code to set.
constexpr int busy_flag_bits = YC_HAS_LIBC ? 1 : 8;

// Its fiber or handle lies elsewhere in the table.
struct Task {
    union {
        yc_wait *waits;  // oldest first
        void *result;    // of a finished fiber
        void *exception; // of a handle that threw
    };
#if YC_HAS_LIBC
    TaskIndex previous, next;
#else
    Task *next;
#endif
    TaskIndex index, joiner, generation;
    TaskState state;
    uint8_t turns;
    bool active : busy_flag_bits;  // its code, or its cleanups, are in the middle of a call
    bool stirred : busy_flag_bits; // one of its waits ended during its own turn
    bool cancelling : 1;
    bool detached : 1;
    bool grouped : 1;
    bool woken : 1;       // by a yc_task_wake that no wait has taken
    bool wants_input : 1; // it waits in yc_receive
    bool stopping : 1;
    bool has_repeated : 1; // it may have a wait of the kind in repeated_waits.h
    bool polled : 1;       // it is ready only so that it can test its condition
    bool is_fiber : 1;
};

inline TaskId id_of(const Task &task) {
    return TaskId{task.generation} << (8 * sizeof(TaskIndex)) | task.index;
}

inline bool is_finished(const Task &task) {
    return task.state >= TaskState::done;
}

} // namespace runtime
} // namespace yc
