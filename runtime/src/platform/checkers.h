// What the sanitizers and Valgrind must be told about stacks. All are found at run time, so one
// build of the library serves checked and unchecked programs.
#pragma once

#include <cstddef>

extern "C" [[gnu::weak]] void __tsan_switch_to_fiber(void *state, unsigned flags);

namespace yc::runtime::checkers {

bool present();
bool address_sanitizer();

// Lets the leak checker find pointers in mapped memory.
void add_root(const void *begin, std::size_t size);
void remove_root(const void *begin, std::size_t size);

// Marks bytes as addressable and not yet written.
void allow(void *begin, std::size_t size);
// Forgets the frames that were abandoned on part of a stack.
void clear_frames(void *begin, std::size_t size);

// The same for the calling stack, before a jump out of its frames.
void abandon_own_frames();

unsigned register_stack(std::byte *bottom, std::byte *top);
void unregister_stack(unsigned id);

// Stack bytes travel with their red zones, so that overruns are still caught after a move.
std::size_t saved_size(std::size_t live_size);
void save_stack(std::byte *saved, std::byte *live, std::size_t size);
void restore_stack(std::byte *live, const std::byte *saved, std::size_t size);

// Bracket a switch. A null `fake_stack` says that the leaving fiber has ended.
void start_switch(void **fake_stack, const void *bottom, std::size_t size);
void finish_switch(void *fake_stack, const void **left_bottom, std::size_t *left_size);

// LeakSanitizer looks for pointers only on the stack in use. So a side that switches away shows it
// its own stack, from the caller's frame to `top`, and the frames that AddressSanitizer has moved
// from there to its "fake stack". Gives what to pass to stop_showing_stack, or null.
struct ShownRange;
ShownRange *show_own_stack(const std::byte *bottom, const std::byte *top);
void stop_showing_stack(ShownRange *ranges);

// ThreadSanitizer keeps a state, with a list of calls, for each fiber. All are null without it.
void *own_thread_state();
void *create_thread_state();
void destroy_thread_state(void *state);
// Inline, since no call may return between this and the switch.
[[gnu::always_inline]] inline void enter_thread_state(void *state) {
    if (state)
        __tsan_switch_to_fiber(state, 0);
}

} // namespace yc::runtime::checkers
