// What becomes of a thread's scheduler and fiber engine when the thread ends, the process exits, or
// their library is unloaded. A program may link either without the other. Both end in two steps:
//
//                            run pending cleanups            free everything
//     the thread ends        before its thread-locals die    after they have died
//     the process exits      the same, in that thread        never
//     a plugin is unloaded   before its statics die          after that, for every thread
//
// The first step frees no fiber, so a destructor that comes between may still destroy its own. In
// each step the scheduler goes first.
#pragma once

#include "thread_local.h"

#include <cstddef>

namespace yc::runtime {

struct ThreadPart {
    bool (*run_pending_cleanups)();    // tells whether there were any
    void (*discard)(ThreadPart &part); // of any thread, running none of the user's code
    ThreadPart *next_listed;
    void *thread_token;
};

struct SchedulerPart : ThreadPart {
    void (*stop)(); // ends the tasks, and removes and frees the part
};

struct EnginePart : ThreadPart {
    bool (*can_switch)();
    void (*leave_fibers)();   // gives up those that the thread's end has cut short
    bool (*destroy_fibers)(); // tells whether there were any
    bool (*stop)();           // removes and frees the part, unless coroutines still need it
    void (*end_process)();    // undoes what the first engine did, at unloading

    // What the scheduler asks.
    const void *(*visible_fiber)(); // null outside any
    bool (*is_on_shared_stack)(const void *address);
};

struct ThreadParts {
    SchedulerPart *scheduler;
    EnginePart *engine;
    bool is_ending;
};

// NOLINTNEXTLINE(bugprone-dynamic-static-initializers): __thread allows none
extern YC_THREAD_LOCAL ThreadParts parts_of_thread;
#define this_thread_parts YC_OWN_COPY(parts_of_thread)

void add_thread_part(SchedulerPart &part);
void add_thread_part(EnginePart &part);
void remove_thread_part(SchedulerPart &part);
void remove_thread_part(EnginePart &part);

// Makes this thread's pending cleanups run before the thread_local objects that exist by now are
// destroyed. Each call costs a little memory until the thread ends.
[[gnu::cold]] void clean_up_before_thread_locals_die();

} // namespace yc::runtime
